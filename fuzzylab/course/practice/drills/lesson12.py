"""Drills for lesson 12, subtractive clustering."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson12
from fuzzylab.course.practice.exercises import Drill, Exercise, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _potential(random: np.random.Generator) -> Exercise:
    inner = np.sort(random.choice(np.arange(1, 10), 2, replace=False))
    houses = np.array([0, *inner, 10]) + random.integers(2, 21)
    house, radius = int(random.choice(houses)), float(random.choice([0.4, 0.5]))
    distances = abs(houses - house) / (radius * 10)
    terms = np.exp(-4 * distances**2)
    positions, length, in_radii = written(houses), written(radius * 10), written(distances)
    values, total = written(terms), written(terms.sum(), 2)
    return Exercise(
        given={"houses": houses, "house": house, "radius": radius},
        question=tr(
            "Four houses on a street are at {positions}. Subtractive clustering uses "
            "the radius r = {radius}, as a fraction of the range. Find the potential "
            "of the house at {house}.",
            positions=positions,
            radius=radius,
            house=house,
        ),
        answer=terms.sum(),
        mistakes=wrong_answers(lesson12.POTENTIAL_MISTAKES, houses, house, radius),
        hint=tr(
            "Divide each distance by r × range to get d. Then add exp(−4d²) for all four houses."
        ),
        working=tr(
            "- The range is 10, so one radius has the length {radius} × 10 = "
            "{length}.\n- The distances in radii are d = {in_radii}.\n- The values of "
            "exp(−4d²) are {values}.\n- The potential is their sum, {total}.",
            radius=radius,
            length=length,
            in_radii=in_radii,
            values=values,
            total=total,
        ),
    )


def _subtraction(random: np.random.Generator) -> Exercise | None:
    potential, height = np.sort(random.choice(np.arange(3, 13), 2, replace=False))
    d, squash = random.integers(5, 13) / 10, float(random.choice([1.25, 1.5, 2]))
    exponent = 4 * d**2 / squash**2
    amount = height * np.exp(-exponent)
    if potential - amount < 0.1:
        return None
    power, subtracted, left = written(exponent), written(amount), written(potential - amount, 2)
    return Exercise(
        given={"potential": potential, "height": height, "d": d, "squash": squash},
        question=tr(
            "In subtractive clustering, a new centre has the potential {height}. "
            "Another point has the potential {potential}, and is {d} radii from this "
            "centre. The squash factor is {squash}. Find the potential of this point "
            "after the subtraction.",
            height=height,
            potential=potential,
            d=d,
            squash=squash,
        ),
        answer=potential - amount,
        mistakes={
            lesson12.NO_HEIGHT: potential - np.exp(-exponent),
            lesson12.SQUASH_NOT_SQUARED: potential - height * np.exp(-4 * d**2 / squash),
            tr(
                "That is the amount to subtract. Now subtract it from the point's potential."
            ): amount,
        },
        hint=tr(
            "Subtract P × exp(−4d²/s²). Here P is the centre's potential and s the squash factor."
        ),
        working=tr(
            "- First, 4d²/s² = 4 × {d}² / {squash}² = {power}.\n- The amount to "
            "subtract is {height} × exp(−{power}) = {subtracted}.\n- The new potential "
            "is {potential} − {subtracted} = {left}.",
            d=d,
            squash=squash,
            power=power,
            height=height,
            subtracted=subtracted,
            potential=potential,
            left=left,
        ),
    )


def _smallest_distance(random: np.random.Generator) -> Exercise | None:
    first = int(random.choice([20, 25, 40, 50]))
    potential, length = int(random.integers(4, 25)), int(random.integers(2, 9))
    q = potential / first
    if not 0.16 < q < 0.49:
        return None
    ratio, in_radii, distance = written(q), written(1 - q), written((1 - q) * length)
    return Exercise(
        given={"first": first, "potential": potential, "length": length},
        question=tr(
            "In subtractive clustering, the first centre had the potential {first}. A "
            "candidate has the potential {potential}. The accept ratio is 0.5, the "
            "reject ratio is 0.15, and one radius is {length} km. What is the smallest "
            "distance from the nearest centre, in km, at which the candidate is "
            "accepted?",
            first=first,
            potential=potential,
            length=length,
        ),
        answer=(1 - q) * length,
        mistakes={
            tr("That is the distance in radii. Multiply it by the length of one radius."): 1 - q,
            tr("You used d = q. The rule is q + d ≥ 1, so d must be at least 1 − q."): q * length,
            tr("A whole radius is not needed. The rule is q + d ≥ 1."): length,
        },
        hint=tr(
            "Find the ratio q. Between the two thresholds, a candidate is accepted if q + d ≥ 1."
        ),
        working=tr(
            "- The ratio is q = {potential} / {first} = {ratio}. It is between 0.15 "
            "and 0.5.\n- We need q + d ≥ 1, so d must be at least 1 − {ratio} = "
            "{in_radii} radii.\n- This is {in_radii} × {length} = {distance} km.",
            potential=potential,
            first=first,
            ratio=ratio,
            in_radii=in_radii,
            length=length,
            distance=distance,
        ),
    )


def _width(random: np.random.Generator) -> Exercise:
    low, span = int(random.integers(1, 21)), 10 * int(random.integers(1, 7))
    high, radius = low + span, random.integers(2, 7) / 10
    sigma = radius * span / 8**0.5
    length, width = written(radius * span), written(sigma, 2)
    return Exercise(
        given={"low": low, "high": high, "radius": radius},
        question=tr(
            "A column has values from {low} to {high}. Subtractive clustering uses the "
            "radius r = {radius}. Each centre v gives a Gaussian exp(−(x − v)²/(2σ²)). "
            "Find its width σ.",
            low=low,
            high=high,
            radius=radius,
        ),
        answer=sigma,
        mistakes={
            tr("That is the length of one radius. Now divide it by √8."): radius * span,
            tr("Multiply r by the range of the column."): radius / 8**0.5,
            tr("Divide by √8, not by 2. The Gaussian has 2σ² in its exponent."): radius * span / 2,
        },
        hint=tr(
            "The Gaussian must equal exp(−4d²), with d in radii. This gives σ = r × range / √8."
        ),
        working=tr(
            "- One radius has the length {radius} × ({high} − {low}) = {length}.\n- "
            "The width is σ = {length} / √8 = {width}.",
            radius=radius,
            high=high,
            low=low,
            length=length,
            width=width,
        ),
    )


DRILLS = [
    Drill("potential", tr("The potential of a point"), _potential),
    Drill("subtraction", tr("One subtraction"), _subtraction),
    Drill("acceptance", tr("When a candidate is accepted"), _smallest_distance),
    Drill("width", tr("The width of a cluster's Gaussian"), _width),
]
