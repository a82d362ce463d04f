"""Drills for lesson 18, models that generalise."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson18
from fuzzylab.course.practice.exercises import Drill, Exercise, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _ridge(random: np.random.Generator) -> Exercise:
    a, t = random.integers(1, 4, 2), random.integers(1, 10, 2)
    ridge, b = random.integers(1, 6, 2)
    answer = lesson18.one_coefficient(a, t, ridge, b)
    inputs, targets, result = written(a), written(t), written(answer, 2)
    (a1, a2), (t1, t2), products, squares = a, t, a @ t, a @ a
    return Exercise(
        given={"a": a, "t": t, "ridge": ridge, "b": b},
        question=tr(
            "A model is y = ap. Two samples have a = {inputs} and the targets t = "
            "{targets}. Find the p that minimises Σ(t − ap)² + λ(p − b)², with λ = "
            "{ridge} and b = {b}.",
            inputs=inputs,
            targets=targets,
            ridge=ridge,
            b=b,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson18.RIDGE_MISTAKES, a, t, ridge, b),
        hint=tr("Set the derivative to zero. This gives p = (Σat + λb)/(Σa² + λ)."),
        working=tr(
            "Σat = {a1} × {t1} + {a2} × {t2} = {products}, and Σa² = {a1}² + {a2}² = "
            "{squares}. So p = ({products} + {ridge} × {b})/({squares} + {ridge}) = "
            "{result}.",
            a1=a1,
            t1=t1,
            a2=a2,
            t2=t2,
            products=products,
            squares=squares,
            ridge=ridge,
            b=b,
            result=result,
        ),
    )


def _cross_validation(random: np.random.Generator) -> Exercise:
    t = random.permutation(12)[:3] + 1
    means, answer = lesson18.means_of_others(t), lesson18.left_out_rmse(t)
    targets, predictions, errors = written(t), written(means), written(t - means)
    total, result = written(np.sum((t - means) ** 2)), written(answer, 2)
    return Exercise(
        given={"t": t},
        question=tr(
            "Three rows have the targets {targets}. A model always predicts the mean "
            "of its training targets. Find its cross-validation RMSE, with one row in "
            "each of three folds. Take one RMSE over all three errors.",
            targets=targets,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson18.FOLD_MISTAKES, t),
        hint=tr("Predict each target by the mean of the other two targets."),
        working=tr(
            "The means of the other two targets are {predictions}. The errors are "
            "{errors}. Their squares add up to {total}. So the RMSE is √({total}/3) = "
            "{result}.",
            predictions=predictions,
            errors=errors,
            total=total,
            result=result,
        ),
    )


def _online_step(random: np.random.Generator) -> Exercise:
    tenths, t, rate = random.integers(1, 10), random.integers(1, 10), random.integers(1, 6) / 10
    a, w = np.array([tenths, 10 - tenths]) / 10, random.integers(1, 10, 2)
    answer = lesson18.updated(a, w, int(t), rate)
    strengths, weights, y, error = written(a), written(w), written(a @ w), written(t - a @ w)
    (a1, a2), (w1, w2), (new1, new2) = a, w, map(written, answer)
    return Exercise(
        given={"strengths": a, "w": w, "t": t, "rate": rate},
        question=tr(
            "Two rules conclude the numbers w = {weights}. A new sample has the "
            "normalised firing strengths {strengths} and the target t = {t}. Take one "
            "gradient step on E = ½(t − y)², with the learning rate η = {rate}. Give "
            "the new w₁ and w₂.",
            weights=weights,
            strengths=strengths,
            t=t,
            rate=rate,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson18.UPDATE_MISTAKES, a, w, t, rate),
        hint=tr("Find the output y first. Each weight then changes by η(t − y)ᾱ."),
        working=tr(
            "The output is y = {a1} × {w1} + {a2} × {w2} = {y}, so t − y = {error}.\n\n"
            "- w₁ = {w1} + {rate} × ({error}) × {a1} = {new1}\n- w₂ = {w2} + {rate} × "
            "({error}) × {a2} = {new2}",
            a1=a1,
            w1=w1,
            a2=a2,
            w2=w2,
            y=y,
            error=error,
            rate=rate,
            new1=new1,
            new2=new2,
        ),
        decimals=3,
    )


DRILLS = [
    Drill("ridge", tr("A ridge with one coefficient"), _ridge),
    Drill("cross-validation", tr("Cross-validation of a mean"), _cross_validation),
    Drill("online-step", tr("One step of online learning"), _online_step),
]
