"""Drills for lesson 10, modelling dynamic systems."""

from typing import Any

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.lesson10 import PLANT_MISTAKES, SWAPPED, plant
from fuzzylab.course.practice.mistakes import wrong_answers


def _coefficients(random: np.random.Generator) -> tuple[float, float]:
    """Two positive coefficients with a sum below 1, so that the plant is stable."""
    first = int(random.integers(1, 8))
    return first / 10, int(random.integers(1, 10 - first)) / 10


def _steps(first: float, second: float, past: Any, drive: Any, outputs: Any, name: str) -> str:
    """The arithmetic of each step. `past` holds the outputs that are used, from time −1."""
    return "".join(
        f"\n- {name}({k + 1}) = {first} × {written(past[k + 1])} + {second} × {written(past[k])}"
        f" + {written(value)} = {written(outputs[k])}"
        for k, value in enumerate(drive)
    )


def _response(random: np.random.Generator) -> Exercise:
    (first, second), drive = _coefficients(random), random.integers([1, 0, 0], 6)
    answer, drives = plant(drive, first, second), written(drive)
    steps = _steps(first, second, [0, 0, *answer], drive, answer, "y")
    return Exercise(
        given={"first": first, "second": second, "drive": drive},
        question=tr(
            "A plant follows y(k) = {first} y(k − 1) + {second} y(k − 2) + d(k). It "
            "starts from y(0) = y(−1) = 0. The drives d(1), d(2) and d(3) are "
            "{drives}. Find y(1), y(2) and y(3).",
            first=first,
            second=second,
            drives=drives,
        ),
        answer=answer,
        mistakes=wrong_answers(PLANT_MISTAKES, drive, first, second),
        hint=tr("Find y(1) first. Use it to find y(2). Then use both to find y(3)."),
        working=tr("Each output uses the two outputs before it.\n{steps}", steps=steps),
    )


def _final_error(random: np.random.Generator) -> Exercise:
    (first, second), error = _coefficients(random), int(random.integers(2, 30)) / 100
    rest = 1 - first - second
    divisor, result = written(rest), written(error / rest, 2)
    return Exercise(
        given={"first": first, "second": second, "error": error},
        question=tr(
            "A plant follows y(k) = {first} y(k − 1) + {second} y(k − 2) + f(u(k)). A "
            "model has the right coefficients, but its value of f is too high by "
            "{error}. The input stays constant. After a long simulation, by how much "
            "is the model's output too high?",
            first=first,
            second=second,
            error=error,
        ),
        answer=error / rest,
        mistakes={
            tr(
                "That is the error of one-step prediction. In simulation, the errors add up."
            ): error,
            tr("Divide by 1 minus the two coefficients. You multiplied."): error * rest,
            tr("The steady-state gain depends on both coefficients."): error / (1 - first),
            tr("That is the steady-state gain. Now multiply it by the error in f."): 1 / rest,
        },
        hint=tr(
            "The error in y follows the plant's own equation, with the error in f as its drive."
        ),
        working=tr(
            "When the error e has stopped changing, e = {first} e + {second} e + "
            "{error}. So {divisor} e = {error}, and e = {error} / {divisor} = {result}.",
            first=first,
            second=second,
            error=error,
            divisor=divisor,
            result=result,
        ),
    )


def _one_step_and_simulation(random: np.random.Generator) -> Exercise:
    first, second = _coefficients(random)
    drive, measured = random.integers(1, 6, 3), random.integers(1, 9, 3)
    simulated = plant(drive, first, second)
    one_step, swapped = np.array([[first, second], [second, first]]) @ measured[1::-1] + drive[2]
    record = table([drive, measured], ["k = 1", "k = 2", "k = 3"], ["u(k)", tr("measured y(k)")])
    steps = _steps(first, second, [0, 0, *simulated], drive, simulated, "ŷ")
    (y1, y2, _), u3, prediction = measured, drive[2], written(one_step)
    return Exercise(
        given={"first": first, "second": second, "drive": drive, "measured": measured},
        question=tr(
            "A model of a plant is y(k) = {first} y(k − 1) + {second} y(k − 2) + u(k). "
            "All outputs before k = 1 are 0. This is a record of the real "
            "plant.{record}Find the model's output at k = 3 in two ways: first by "
            "one-step prediction, then by simulation.",
            first=first,
            second=second,
            record=record,
        ),
        answer=[one_step, simulated[2]],
        mistakes={
            tr(
                "The two results are in the wrong order. One-step prediction uses measured outputs."
            ): ([simulated[2], one_step]),
            tr("Simulation uses no measured outputs. It uses the model's own outputs."): (
                [one_step] * 2
            ),
            tr("One-step prediction uses the measured y(2) and y(1)."): [simulated[2]] * 2,
            SWAPPED: [swapped, plant(drive, second, first)[2]],
        },
        hint=tr(
            "One-step prediction uses the measured y(2) and y(1). Simulation computes its own."
        ),
        working=tr(
            "One-step prediction uses the measured outputs: {first} × {y2} + {second} "
            "× {y1} + {u3} = {prediction}.\n\nSimulation uses the model's own outputs "
            "ŷ.\n{steps}",
            first=first,
            y2=y2,
            second=second,
            y1=y1,
            u3=u3,
            prediction=prediction,
            steps=steps,
        ),
    )


def _narx_row(random: np.random.Generator) -> Exercise:
    u, y = random.permutation(9)[:7] + 1, random.permutation(20)[:7] + 10
    k = int(random.integers(4, 7))
    now, previous, earlier = k - 1, k - 2, k - 3  # the places of the times k, k − 1 and k − 2
    answer = [y[previous], y[earlier], u[now], u[previous], y[now]]
    record, row = table([u, y], index=["u", "y"]), written(answer)
    one_before, two_before = k - 1, k - 2
    return Exercise(
        given={"u": u, "y": y, "k": k},
        question=tr(
            "This is a record of a plant at the times 1 to 7.{record}A NARX model "
            "predicts the output from y(k − 1), y(k − 2), u(k) and u(k − 1). Give the "
            "row of its training table for k = {k}: the four inputs in this order, and "
            "then the target.",
            record=record,
            k=k,
        ),
        answer=answer,
        mistakes={
            tr("The two lagged outputs are swapped. Give y(k − 1) first."): (
                [y[earlier], y[previous], *answer[2:]]
            ),
            tr("The target is y(k), so y(k) cannot be an input. Start from y(k − 1)."): (
                [y[now], y[previous], *answer[2:]]
            ),
            tr("The target is y(k), and not y(k + 1)."): [*answer[:4], y[now + 1]],
        },
        hint=tr("Find the column for time k. The lagged values are in the columns to its left."),
        working=tr(
            "The inputs are y({one_before}), y({two_before}), u({k}) and "
            "u({one_before}). The target is y({k}). So the row is {row}.",
            one_before=one_before,
            two_before=two_before,
            k=k,
            row=row,
        ),
        decimals=0,
    )


DRILLS = [
    Drill("response", tr("Three steps of a plant"), _response),
    Drill("one-step", tr("One-step prediction and simulation"), _one_step_and_simulation),
    Drill("final-error", tr("The final error of a simulation"), _final_error),
    Drill("narx-row", tr("One row of a NARX table"), _narx_row),
]
