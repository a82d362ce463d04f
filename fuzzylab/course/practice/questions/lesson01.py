"""Concept questions for lesson 01, fuzzy sets and fuzzy matrices."""

from fuzzylab._validation import tr
from fuzzylab.course.practice.exercises import Question

QUESTIONS = [
    Question(
        text=tr(
            "Thursday belongs to the fuzzy set *hot days* with degree 0.6. What does this mean?"
        ),
        right=tr("Thursday's temperature fits the word *hot* only in part."),
        reason=tr("A membership degree says how well a known value fits a word."),
        wrong={
            tr("There is a 60% chance that Thursday will be hot."): tr(
                "That is a probability. We know the temperature. It is the word that is vague."
            ),
            tr("Thursday is hotter than 60% of the days."): tr(
                "That is a rank. Thursday's membership degree does not depend on the other days."
            ),
        },
    ),
    Question(
        text=tr("What is the largest possible degree of a day in 'warm and not warm'?"),
        right="0.5",
        reason=tr("The degree is a ∧ (1 − a). It is largest when a and 1 − a are both 0.5."),
        wrong={
            "0": tr("That is the law of non-contradiction. It is true only for crisp sets."),
            "0.25": tr("That is the largest product a × (1 − a). Our *and* takes the minimum."),
            "1": tr("If *warm* has the degree 1, then *not warm* has the degree 0."),
        },
    ),
    Question(
        text=tr("You lower the level λ from 0.8 to 0.5. What can happen to the λ-cut?"),
        right=tr("It can gain elements."),
        reason=tr(
            "A degree of at least 0.8 is also at least 0.5, so every element stays in the cut."
        ),
        wrong={
            tr("It can lose elements."): tr(
                "A lower level is easier to reach, so no element leaves."
            ),
            tr("Its degrees fall from 0.8 to 0.5."): tr(
                "A cut is a crisp set, with only the degrees 0 and 1. The *layer* has the degree λ."
            ),
        },
    ),
    Question(
        text=tr(
            "Three paths have the strengths 0.5, 0.5 and 0.2. What does max-min composition give?"
        ),
        right=tr("0.5, because only the strongest path counts."),
        reason=tr("We need one path *or* another path, and *or* takes the maximum."),
        wrong={
            tr("0.2, because the weakest path decides the result."): tr(
                "The minimum is for the links within one path. Between paths, take the maximum."
            ),
            tr("1, because the sum of the paths is more than 1."): tr(
                "Max-min composition never adds. A second path of the same strength adds nothing."
            ),
        },
    ),
    Question(
        text=tr("An equivalence matrix has r₁₂ = 0.8 and r₂₃ = 0.6. What must be true of r₁₃?"),
        right=tr("It is at least 0.6."),
        reason=tr(
            "The path 1 → 2 → 3 has the strength 0.6. By transitivity, r₁₃ cannot be smaller."
        ),
        wrong={
            tr("It is at least 0.8."): tr(
                "The strength of a path is its weakest link, which is 0.6."
            ),
            tr("It is equal to 0.48."): tr("That is the product. Transitivity uses the minimum."),
            tr("It can have any value."): tr(
                "That is true of a similarity matrix. An equivalence matrix is also transitive."
            ),
        },
    ),
]
