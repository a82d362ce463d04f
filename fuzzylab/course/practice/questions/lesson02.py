"""Concept questions for lesson 02, pattern recognition."""

from fuzzylab._validation import tr
from fuzzylab.course.practice.exercises import Question

QUESTIONS = [
    Question(
        text=tr(
            "An object has the degrees 0.02, 0.05 and 0.01 in the patterns P, Q and R. "
            "What does the principle of maximum membership give, without a threshold?"
        ),
        right=tr("Pattern Q."),
        reason=tr("It always chooses the largest degree, even if that degree is very small."),
        wrong={
            tr("No pattern, because all the degrees are small."): tr(
                "That would be a sensible answer, but only a threshold can give it."
            ),
            tr("A tie, because the degrees are almost equal."): tr(
                "A tie needs equal degrees, and 0.05 is larger than the other two."
            ),
        },
    ),
    Question(
        text=tr("When do you need the nearest principle instead of maximum membership?"),
        right=tr("When the sample is itself a fuzzy set."),
        reason=tr("Then we must compare two whole fuzzy sets, so we need a degree of closeness."),
        wrong={
            tr("When there are more than two patterns."): tr(
                "Both principles work with any number of patterns."
            ),
            tr("When the largest membership degree is below 0.5."): tr(
                "A small degree is a reason to use a threshold. The sample is still one number."
            ),
        },
    ),
    Question(
        text=tr("What is the lattice closeness (min form) of the set (0.2, 0.4, 0.3) to itself?"),
        right="0.4",
        reason=tr("The inner product is 0.4, and the outer product is 0.2. So we get 0.4 ∧ 0.8."),
        wrong={
            "1": tr("Lattice closeness gives 1 only if the set has a degree 0 and a degree 1."),
            "0.2": tr("That is the outer product. The min form uses 1 minus the outer product."),
            "0.6": tr("That is the mean form, (0.4 + 0.8)/2."),
        },
    ),
    Question(
        text=tr(
            "A sample has the Hamming closeness 0.75 to pattern P, and the max-min "
            "closeness 0.6 to pattern Q. Which pattern is nearer?"
        ),
        right=tr("We cannot tell from these two numbers."),
        reason=tr("Each formula has its own scale. Use the same formula for both patterns."),
        wrong={
            tr("Pattern P, because 0.75 is larger than 0.6."): tr(
                "The numbers come from different formulas, so we cannot compare them."
            ),
            tr("Pattern Q, because 0.6 is the smaller distance."): tr(
                "Closeness is not a distance: larger means nearer. Also, the formulas differ."
            ),
        },
    ),
    Question(
        text=tr(
            "You try 20 methods, and choose the best on the validation data. What do you report?"
        ),
        right=tr("Its score on test data that were not used for any choice."),
        reason=tr("The test data had no influence on the patterns or on the choice of the method."),
        wrong={
            tr("Its score on the validation data, because it was not trained on them."): tr(
                "You chose the method by that score. The best of 20 scores is partly luck."
            ),
            tr("Its score on the training data."): tr(
                "The patterns were built from those data, so that score is usually too high."
            ),
        },
    ),
]
