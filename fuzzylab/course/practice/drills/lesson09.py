"""Drills for lesson 09, ANFIS."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson09
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _grid_size(random: np.random.Generator) -> Exercise:
    counts = random.integers(2, 8, random.integers(2, 5)).tolist()
    rules, antecedent, consequent = answer = lesson09.grid_size(counts)
    n_inputs, listed, bells, per_rule = len(counts), written(counts), sum(counts), len(counts) + 1
    product, total = (sign.join(map(str, counts)) for sign in (" × ", " + "))
    return Exercise(
        given={"counts": counts},
        question=tr(
            "An ANFIS has a grid partition for {n_inputs} inputs. The numbers of "
            "bell-shaped terms for the inputs are {listed}. The consequents are "
            "linear. Give the numbers of rules, of antecedent parameters and of "
            "consequent parameters, in this order.",
            n_inputs=n_inputs,
            listed=listed,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson09.GRID_MISTAKES, counts),
        hint=tr("Multiply the numbers of terms to count the rules. Add them to count the bells."),
        working=tr(
            "- There are {product} = {rules} rules.\n- There are {total} = {bells} "
            "bells, with {bells} × 3 = {antecedent} parameters.\n- Each rule has "
            "{n_inputs} coefficients and a constant. So there are {rules} × {per_rule} "
            "= {consequent} consequent parameters.",
            product=product,
            rules=rules,
            total=total,
            bells=bells,
            antecedent=antecedent,
            n_inputs=n_inputs,
            per_rule=per_rule,
            consequent=consequent,
        ),
        decimals=0,
    )


def _least_squares(random: np.random.Generator) -> Exercise:
    middle = random.choice([2, 4, 5, 6, 8])
    A, t = np.array([[10, 0], [middle, 10 - middle], [0, 10]]) / 10, random.integers(0, 10, 3)
    answer = lesson09.consequents(A, t)
    (g11, g12), (_, g22) = (map(written, row) for row in A.T @ A)
    r1, r2 = map(written, A.T @ t)
    determinant = written(np.linalg.det(A.T @ A))
    p1, p2 = (written(value, 2) for value in answer)
    samples = table(np.column_stack([A, t]), ["ᾱ₁", "ᾱ₂", tr("target t")])
    return Exercise(
        given={"A": A, "t": t},
        question=tr(
            "Two rules have the constant outputs p₁ and p₂, so y = ᾱ₁p₁ + ᾱ₂p₂. The "
            "table gives the normalised firing strengths and the targets of three "
            "samples.{samples}Find p₁ and p₂ by least squares, with no ridge.",
            samples=samples,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson09.CONSEQUENT_MISTAKES, A, t),
        hint=tr("The columns ᾱ₁ and ᾱ₂ form the matrix A. Solve the normal equations AᵀAp = Aᵀt."),
        working=tr(
            "The columns ᾱ₁ and ᾱ₂ form the matrix A. The normal equations AᵀAp = Aᵀt "
            "are {g11} p₁ + {g12} p₂ = {r1} and {g12} p₁ + {g22} p₂ = {r2}. Solve them "
            "in any way. Here we use determinants (Cramer's rule).\n\n- The "
            "determinant is {g11} × {g22} − {g12} × {g12} = {determinant}.\n- p₁ = "
            "({r1} × {g22} − {g12} × {r2}) / {determinant} = {p1}\n- p₂ = ({g11} × "
            "{r2} − {g12} × {r1}) / {determinant} = {p2}",
            g11=g11,
            g12=g12,
            r1=r1,
            g22=g22,
            r2=r2,
            determinant=determinant,
            p1=p1,
            p2=p2,
        ),
    )


def _bell_derivatives(random: np.random.Generator) -> Exercise | None:
    a, b, c, x = random.integers([1, 1, 0, 0], [5, 3, 7, 7]).tolist()
    ratio = abs(x - c) / a
    if not 0.5 <= ratio <= 2 or ratio == 1:  # elsewhere a derivative is 0, or nearly 0
        return None
    mu = 1 / (1 + ratio ** (2 * b))
    factors = np.array([2 * b / a, -2 * np.log(ratio), 2 * b / (x - c)])
    answer = mu * (1 - mu) * factors
    r, degree, common, offset = map(written, (ratio, mu, mu * (1 - mu), x - c))
    by_a, by_b, by_c = (written(value, 3) for value in answer)
    power = 2 * b
    return Exercise(
        given={"a": a, "b": b, "c": c, "x": x},
        question=tr(
            "The bell μ = 1 / (1 + |(x − c)/a|²ᵇ) has a = {a}, b = {b} and c = {c}. "
            "Find ∂μ/∂a, ∂μ/∂b and ∂μ/∂c at x = {x}, in this order.",
            a=a,
            b=b,
            c=c,
            x=x,
        ),
        answer=answer,
        mistakes={
            tr("Each derivative contains μ(1 − μ). You left out the factor μ."): answer / mu,
            tr("Each derivative contains μ(1 − μ). You left out the factor 1 − μ."): mu * factors,
            tr("All three signs are wrong. Remember the minus sign in dμ/dz = −μ²."): -answer,
            tr("The sign of ∂μ/∂c is wrong. Divide by x − c, with its sign."): answer * [1, 1, -1],
            tr("Use the natural logarithm, ln, in ∂μ/∂b."): answer / [1, np.log(10), 1],
        },
        hint=tr(
            "Find μ first. Then multiply μ(1 − μ) by 2b/a, by −2 ln(|x − c|/a) and by 2b/(x − c)."
        ),
        working=tr(
            "Here x − c = {offset}, |x − c|/a = {r} and 2b = {power}. So μ = 1 / (1 + "
            "{r}^{power}) = {degree}, and μ(1 − μ) = {common}.\n\n- ∂μ/∂a = {common} × "
            "{power} / {a} = {by_a}\n- ∂μ/∂b = {common} × (−2 ln {r}) = {by_b}\n- "
            "∂μ/∂c = {common} × {power} / ({offset}) = {by_c}",
            offset=offset,
            r=r,
            power=power,
            degree=degree,
            common=common,
            a=a,
            by_a=by_a,
            by_b=by_b,
            by_c=by_c,
        ),
        decimals=3,
    )


def _error_terms(random: np.random.Generator) -> Exercise | None:
    tenths, outputs = random.integers(1, 10, 3), random.choice(9, 3, replace=False)
    if tenths.sum() not in (5, 20):  # these sums give short decimals
        return None
    alpha, t = tenths / 10, int(random.integers(1, 9))
    alpha_bar, answer = alpha / alpha.sum(), lesson09.error_terms(alpha, outputs, t)
    total, normalised, y = map(written, (alpha.sum(), alpha_bar, alpha_bar @ outputs))
    products = " + ".join(f"{written(w)} × {v}" for w, v in zip(alpha_bar, outputs, strict=True))
    steps = "".join(
        f"\n- δ{j} = ({y} − {t}) × {written(weight)} × ({output} − {y}) = {written(delta, 2)}"
        for j, weight, output, delta in zip("₁₂₃", alpha_bar, outputs, answer, strict=True)
    )
    rules = table(np.column_stack([alpha, outputs]), [tr("firing strength αⱼ"), tr("output yⱼ")])
    return Exercise(
        given={"alpha": alpha, "outputs": outputs, "t": t},
        question=tr(
            "One sample has the target t = {t}. It fires three rules of an "
            "ANFIS.{rules}The output y is the weighted mean of the rule outputs, and "
            "the loss is E = ½(y − t)². Find the error term δⱼ = αⱼ ∂E/∂αⱼ of rules 1, "
            "2 and 3.",
            t=t,
            rules=rules,
        ),
        answer=answer,
        mistakes={
            **wrong_answers(lesson09.ERROR_TERM_MISTAKES, alpha, outputs, t),
            tr("Use the normalised firing strength ᾱⱼ in the error term."): answer * alpha.sum(),
        },
        hint=tr("Normalise the firing strengths, and find y. Then δⱼ = (y − t) ᾱⱼ (yⱼ − y)."),
        working=tr(
            "The firing strengths add up to {total}, so ᾱ = {normalised}. The output "
            "is y = {products} = {y}. Now use δⱼ = (y − t) ᾱⱼ (yⱼ − y).\n{steps}",
            total=total,
            normalised=normalised,
            products=products,
            y=y,
            steps=steps,
        ),
    )


def _move(random: np.random.Generator) -> Exercise | None:
    theta, gradient = random.integers(1, 6, 3), random.integers(-8, 9, 3)
    step, norm = int(random.integers(1, 10)) / 10, float(np.linalg.norm(gradient))
    if not gradient.all() or not norm.is_integer():
        return None
    answer = lesson09.moved(theta, gradient, step)
    old, derivatives, length = map(written, (theta, gradient, norm))
    squares = " + ".join(map(str, gradient**2))
    direction, new = written(gradient / norm), written(answer, 2)
    return Exercise(
        given={"theta": theta, "gradient": gradient, "step": step},
        question=tr(
            "An ANFIS has the antecedent parameters θ = {old}. The gradient of the "
            "loss is ∇E = {derivatives}, and the step size is κ = {step}. Find the "
            "three parameters after one move of hybrid learning.",
            old=old,
            derivatives=derivatives,
            step=step,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson09.MOVE_MISTAKES, theta, gradient, step),
        hint=tr(
            "Divide the gradient by its length. Multiply by κ, and subtract the result from θ."
        ),
        working=tr(
            "- The length of the gradient is √({squares}) = {length}.\n- The gradient "
            "divided by its length is {direction}.\n- The new parameters are {old} − "
            "{step} × {direction} = {new}.",
            squares=squares,
            length=length,
            direction=direction,
            old=old,
            step=step,
            new=new,
        ),
    )


def _step_size(random: np.random.Generator) -> Exercise | None:
    signs = random.choice([-1, 1], 13, p=[0.75, 0.25])
    errors = 50 + np.cumsum([0, *(signs * random.integers(1, 4, 13))])
    step = int(random.integers(1, 6)) / 10
    answer, changes = lesson09.final_step(errors, step), lesson09.step_changes(errors)
    results = wrong_answers(lesson09.STEP_MISTAKES, errors, step)
    mistakes = {text: value for text, value in results.items() if value != answer}
    if len(mistakes) < 2:  # these errors are too easy
        return None
    listed, result = written(errors), written(answer)
    arrows = " ".join("↑" if sign > 0 else "↓" for sign in signs)
    steps = "".join(
        tr("\n- After epoch {epoch}, multiply by {factor}.", epoch=epoch, factor=factor)
        for epoch, factor in changes.items()
    )
    product = " × ".join(map(str, [step, *changes.values()]))
    return Exercise(
        given={"errors": errors, "step": step},
        question=tr(
            "ANFIS multiplies its step size by 1.1 when the error has gone down, down, "
            "down, down. It multiplies the step size by 0.9 when the error has gone "
            "up, down, up, down. Two increases of the step size must be at least four "
            "epochs apart. The same is true for two decreases. The first step size is "
            "{step}. The errors of epochs 1 to 14 are {listed}. Find the step size "
            "after epoch 14.",
            step=step,
            listed=listed,
        ),
        answer=answer,
        mistakes=mistakes,
        hint=tr("Write each change as up or down. From epoch 5 on, look at the last four changes."),
        working=tr(
            "The changes of the error in epochs 2 to 14 are {arrows}.\n{steps}\n\nThe "
            "final step size is {product} = {result}.",
            arrows=arrows,
            steps=steps,
            product=product,
            result=result,
        ),
        decimals=4,
    )


DRILLS = [
    Drill("grid", tr("The size of a grid"), _grid_size),
    Drill("least-squares", tr("Consequents by least squares"), _least_squares),
    Drill("bell", tr("The three derivatives of a bell"), _bell_derivatives),
    Drill("error-terms", tr("The error terms of the rules"), _error_terms),
    Drill("move", tr("One move of the terms"), _move),
    Drill("step-size", tr("Adapting the step size"), _step_size),
]
