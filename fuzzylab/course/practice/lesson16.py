"""Practice for lesson 16, fuzzy control."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import join_sentences, tr
from fuzzylab.course.practice.lesson06 import NOT_NORMALISED
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

NAMES = ["NB", "NM", "NS", "ZO", "PS", "PM", "PB"]
CENTRES = np.arange(-3, 4)
#: The centre of the consequent for each term of E (rows) and each term of DE (columns).
RULE_TABLE = np.clip(np.add.outer(CENTRES, CENTRES), -3, 3)


def degrees_of(value: float) -> Any:
    """The membership degrees of a scaled input in the seven triangles."""
    return np.maximum(1 - np.abs(value - CENTRES), 0).round(9)


def firing_strengths(E: float, DE: float, t_norm: Any = np.minimum) -> Any:
    """The firing strength of each cell of the rule table."""
    return t_norm.outer(degrees_of(E), degrees_of(DE))


def valve_change(E: float, DE: float, Ku: float, t_norm: Any = np.minimum) -> float:
    """Δu by the centre average."""
    return Ku * float(np.average(RULE_TABLE, weights=firing_strengths(E, DE, t_norm)))


#: Wrong values of Δu.
VALVE_CHANGE_MISTAKES: Mistakes = {
    tr("That is DU. Multiply it by Ku to get Δu."): lambda E, DE, Ku: valve_change(E, DE, 1),
    tr("You used the product for AND. This controller uses the minimum."): lambda E, DE, Ku: (
        valve_change(E, DE, Ku, np.multiply)
    ),
    NOT_NORMALISED: lambda E, DE, Ku: Ku * (RULE_TABLE * firing_strengths(E, DE)).sum(),
}


#: Wrong values of [Kp, Ki].
GAIN_MISTAKES: Mistakes = {
    tr(
        "You swapped the gains. In Δu, the gain Kp multiplies Δe, and Ki multiplies e."
    ): lambda Ke, Kde, Ku: ([Ku * Ke, Ku * Kde]),
    tr("You left out Ku. It multiplies both gains."): lambda Ke, Kde, Ku: ([Kde, Ke]),
}


def blended_force(angle: float, first: float, second: float) -> float:
    """The force of the pendulum's two rules. The angle is in degrees."""
    upright = 1 - abs(angle) / 90
    return upright * first + (1 - upright) * second


#: Wrong forces, from the outputs F1 and F2 of the two rules.
FORCE_MISTAKES: Mistakes = {
    tr(
        "You swapped the firing strengths. Rule 1 has the strength 1 − |θ|/90°."
    ): lambda angle, F1, F2: blended_force(angle, F2, F1),
    tr(
        "That is the plain mean. Weight each rule's force by its firing strength."
    ): lambda angle, F1, F2: (F1 + F2) / 2,
}


def _design(table: str) -> fl.FuzzySystem:
    inputs = [fl.Variable(name, (-1, 1), ["N", "ZO", "P"]) for name in ["E", "DE"]]
    output = fl.Variable("DU", (-3, 3), NAMES, shape="constant")
    return fl.FuzzySystem(inputs, output).with_rule_table(table.replace("/", "\n"))


def _design_flaw(design: Any) -> str:
    if not isinstance(design, fl.FuzzySystem):
        return tr("Give a fuzzy system, such as the result of blank_design.with_rule_table(...).")
    try:
        y = fl.simulate_loop(design, fl.water_tank, (0, 0), scaling=(2, 15, 0.1), limits=(0, 1)).y
    except ValueError as error:
        return str(error)
    highest, lowest, last_error = y.max(), y[60:].min(), (y[100:] - 1).abs().max()
    flaws = []
    if highest > 1.05:
        flaws.append(
            tr("The level rises to {highest:.4f} m, which is above 1.05 m.", highest=highest)
        )
    if lowest < 0.85:
        flaws.append(
            tr(
                "From step 60 on, the lowest level is {lowest:.4f} m, which is below 0.85 m.",
                lowest=lowest,
            )
        )
    if last_error > 0.02:
        flaws.append(
            tr(
                "From step 100 on, the error reaches {last_error:.4f} m, more than 0.02 m.",
                last_error=last_error,
            )
        )
    return join_sentences(flaws)


def _position(value: float) -> int:
    return round(2 * (min(max(value, -3), 3) + 3))


def _lookup_cases() -> list[tuple[Any, float, float]]:
    table = np.arange(169.0).reshape(13, 13)
    return [(table, E, DE) for E, DE in [(0, 1), (1.4, -0.6), (-2.1, 0.9), (-4, 0.1), (0.3, 7)]]


_FORCES = 120.667 * np.pi / 6, 2551.6 * np.pi / 6

PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: valve_change(-0.6, 1.8, 0.1),
        decimals=3,
        mistakes=applied_to(VALVE_CHANGE_MISTAKES, -0.6, 1.8, 0.1),
        hints=[
            tr("Scale the inputs first: E = −0.6 and DE = 1.8. Each input then fits two terms."),
            tr(
                "E is NS with degree 0.6 and ZO with 0.4. DE is PS with degree 0.2 and PM with 0.8."
            ),
        ],
        working=tr(
            "The scaled inputs are E = −0.6 and DE = 1.8. Four rules fire: (NS, PS) gives "
            "0 with strength 0.2, (NS, PM) gives 1 with 0.6, (ZO, PS) gives 1 with 0.2, "
            "and (ZO, PM) gives 2 with 0.4. So DU = 1.6/1.4 = 1.143, and Δu = 0.1 × 1.143 "
            "= 0.114."
        ),
        code="answer = 0.1 * np.average([0, 1, 1, 2], weights=[0.2, 0.6, 0.2, 0.4])",
        moral=tr(
            "The level is too high, but it is falling fast. So the controller opens the valve."
        ),
    ),
    Example(
        flaw=_design_flaw,
        mistakes={
            tr("above 1.05 m"): _design("NM NS ZO / NS ZO PS / ZO PS PM"),
            tr("below 0.85 m"): _design("NB NS PS / NM ZO PM / NS PS PB"),
            tr("more than 0.02 m"): _design("PM PS ZO / PS ZO NS / ZO NS NM"),
            tr("add a rule"): _design("NM NS ZO / NS ZO PS / - - -"),
        },
        hints=[
            tr(
                "First try the pattern of the 7 × 7 table, with the rows NM NS ZO, NS ZO "
                "PS and ZO PS PM. Draw the response, and see which requirements it fails."
            ),
            tr(
                "The middle row acts when the level is near 1 m. Stronger actions in that "
                "row stop a rising level sooner, and they also react sooner to the second "
                "drain."
            ),
        ],
        working=tr(
            "Many tables work. Keep ZO in the centre, so that the valve rests at the set "
            "point. Keep ZO also in the two corners where the error is already moving to "
            "0. Put NB and PB in the middle row, to react strongly when the level moves "
            "away from 1 m. The table below gives a highest level of 1.024 m, and a lowest "
            "level of 0.877 m after the drain opens."
        ),
        code="""
            inputs = [fl.Variable(name, (-1, 1), ["N", "ZO", "P"]) for name in ["E", "DE"]]
            names = ["NB", "NM", "NS", "ZO", "PS", "PM", "PB"]
            output = fl.Variable("DU", (-3, 3), names, shape="constant")
            table = [["NB", "NM", "ZO"], ["NB", "ZO", "PB"], ["ZO", "PM", "PB"]]
            design = fl.FuzzySystem(inputs, output).with_rule_table(table)""",
        moral=tr("Your rules meet all three requirements in the simulated loop."),
    ),
    Function(
        expected=lambda table, E, DE: table[_position(E), _position(DE)],
        cases=_lookup_cases,
        mistakes={
            tr("You swapped rows and columns. The row comes from E."): lambda table, E, DE: table[
                _position(DE), _position(E)
            ],
            tr("You did not clip the inputs to the range from −3 to 3."): lambda table, E, DE: (
                table[round(2 * (E + 3)), round(2 * (DE + 3))]
            ),
            tr("You rounded down. Round to the nearest value."): lambda table, E, DE: table[
                tuple((2 * (np.clip([E, DE], -3, 3) + 3)).astype(int))
            ],
        },
        hints=[
            tr("The value −3 has position 0, and each step of 0.5 adds 1 to the position."),
            tr("After clipping, the row is `round(2 * (E + 3))`."),
        ],
        working=tr(
            "Clip each input, add 3, multiply by 2, and round. This gives the row and column."
        ),
        code="""
            def look_up(table, E, DE):
                row = round(2 * (np.clip(E, -3, 3) + 3))
                column = round(2 * (np.clip(DE, -3, 3) + 3))
                return table[row, column]""",
        moral=tr("These few operations are all that the controller must do while it runs."),
    ),
    Value(
        expected=lambda: [0.08 * 25, 0.08 * 2],
        mistakes=applied_to(GAIN_MISTAKES, 2, 25, 0.08),
        hints=[
            tr("Write Δu = Ku (E + DE), and put in E = Ke e and DE = Kde Δe."),
            tr("Compare your formula with Δu = Kp Δe + Ki e."),
        ],
        working=tr("Δu = 0.08 × (2 × e + 25 × Δe) = 2 × Δe + 0.16 × e. So Kp = 2 and Ki = 0.16."),
        code="answer = [0.08 * 25, 0.08 * 2]",
        moral=tr("A tuned PI controller can also give you a first choice of the scaling factors."),
    ),
    Value(
        expected=lambda: blended_force(30, *_FORCES),
        decimals=0,
        mistakes={
            **applied_to(FORCE_MISTAKES, 30, *_FORCES),
            tr("The gains are for an angle in radians, and 30° is π/6."): lambda: blended_force(
                30, 120.667 * 30, 2551.6 * 30
            ),
        },
        hints=[
            tr("The firing strengths are 2/3 and 1/3. In the consequents, use θ = π/6 = 0.5236."),
            tr("Rule 1 gives 120.667 × 0.5236 = 63.18. Find the force of rule 2 in the same way."),
        ],
        working=tr(
            "At θ = π/6, rule 1 gives 63.18 N and rule 2 gives 1336.01 N. The firing "
            "strengths are 2/3 and 1/3. So u = 42.12 + 445.34 = 487 N."
        ),
        code="answer = (2 / 3 * 120.667 + 1 / 3 * 2551.6) * np.pi / 6",
        moral=tr("At 30°, rule 2 is the weaker rule, but it already gives most of the force."),
    ),
]
