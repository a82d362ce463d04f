"""Regularisation: the training and validation errors of a grid, for each size of the ridge."""

from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

from fuzzylab._validation import Array, check_integer, check_number, join_sentences, labels_of, tr
from fuzzylab.learning.examples import checking_pair, examples, examples_for
from fuzzylab.learning.grid import grid_system
from fuzzylab.learning.inspection import layer_values
from fuzzylab.plots import style
from fuzzylab.plots.sampling import MOST_POINTS, drawn_rows
from fuzzylab.widgets.parts import workload
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import dropdown, note, row, stops
from fuzzylab.widgets.parts.refitting import check_width
from fuzzylab.widgets.parts.wording import SAMPLED

SMALLEST, LARGEST = 1e-6, 1e4
RIDGES = [float(f"{digit}e{power}") for power in range(-6, 4) for digit in (1, 3)] + [LARGEST]
COLOURS = {"training": style.BLUE, "validation": style.ORANGE}
LABELS = {"training": tr("training"), "validation": tr("validation")}


class RidgeExplorer(Explorer):
    """Choose the regularisation of a grid of linear rules, and see both of its errors.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_samples, n_inputs)
        The training inputs, with up to 10,000 rows.
    y : array-like or Series of shape (n_samples,)
        The training targets.
    checking : (X, y)
        The validation data. MATLAB calls it checking data.
    n_terms : int, default 2
        The number of bells per input. They are not trained.
    ridge : float, default 1e-6
        The first value of λ, from 10⁻⁶ to 10⁴.

    Attributes
    ----------
    errors : dict
        The "training" and the "validation" RMSE that are shown.

    Notes
    -----
    The consequents p minimise ‖t − Ap‖² + λ‖p − b‖², with standardised inputs. Either b is zero,
    or it gives every rule the plane of linear regression. Lesson 18 teaches this.

    Examples
    --------
    >>> x = np.linspace(0, 3, 30)
    >>> y = np.sin(x)
    >>> RidgeExplorer(x[::2], y[::2], (x[1::2], y[1::2])).errors["validation"] < 0.1
    True
    """

    def __init__(
        self, X: Any, y: Any, checking: Any, n_terms: int = 2, ridge: float = SMALLEST
    ) -> None:
        super().__init__(tr("The errors for each ridge, and the fit"), (9.0, 3.4))
        first = check_number(ridge, "ridge", SMALLEST, LARGEST)
        self.ridge = stops(tr("ridge λ"), first, RIDGES, 420)
        options = [(tr("zero"), "zero"), (tr("the shared plane"), "plane")]
        self.towards = dropdown(tr("pull towards"), options, "zero", 260)
        self._fit(X, y, checking, check_integer(n_terms, "n_terms"))
        controls = [self.ridge, self.towards]
        self.assemble([row(*controls)], watch=controls)

    def _fit(self, X: Any, y: Any, checking: Any, n_terms: int) -> None:
        """Compute the outputs for every position of the controls, so that a frame only draws."""
        rows, targets, inputs, (output, *_), _ = examples(X, y)
        self._names = style.plain(inputs[0].name), style.plain(output.name)
        check_width(rows)
        workload.check_rows(len(rows), "X")
        if (count := targets.shape[1]) > 1:
            raise ValueError(
                tr("This explorer needs one output, but y has {count} columns.", count=count)
            )
        n_rules, remedy = n_terms ** rows.shape[1], tr("Use fewer terms, inputs or rows.")
        workload.check_rules(n_rules, rows, remedy)
        grid = grid_system(rows, targets, n_terms)
        names, labels = ("checking[0]", "checking[1]"), (labels_of(X, 1), labels_of(y, 1))
        new_rows, new_targets = examples_for(grid, *checking_pair(checking), names, labels)
        workload.check_rows(len(new_rows), names[0])
        workload.check_rules(n_rules, new_rows, remedy)

        both = np.vstack([rows, new_rows])
        self._targets = np.vstack([targets, new_targets])
        self._x = both if len(inputs) == 1 else None
        self._parts = {"training": slice(len(rows)), "validation": slice(len(rows), None)}
        standard = StandardScaler().fit(rows).transform(both)
        strengths = layer_values(grid, both).normalised.to_numpy()
        A = np.einsum("kj,ki->kji", strengths, np.c_[standard, np.ones(len(both))])
        A, training = A.reshape(len(both), -1), self._parts["training"]
        self._plane = LinearRegression().fit(standard[training], targets).predict(standard)
        # With A = U diag(s) Vᵀ, the solution is p − b = V diag(s/(s² + λ)) Uᵀ(t − Ab) for every λ.
        U, s, Vt = np.linalg.svd(A[training], full_matrices=False)
        self._ridges = np.array([value for _, value in self.ridge.options])
        gains, AV = s[:, None] / (s[:, None] ** 2 + self._ridges), A @ Vt.T
        self._outputs = {
            name: start + AV @ (gains * (U.T @ (targets - start[training])))
            for name, start in [("zero", np.zeros_like(self._plane)), ("plane", self._plane)]
        }
        self._n_coefficients = A.shape[1]

    def _rmse(self, outputs: Array) -> dict[str, Array]:
        """The RMSE of each column of `outputs`, on the training and on the validation rows."""
        squares = (outputs - self._targets) ** 2
        return {name: np.sqrt(squares[part].mean(axis=0)) for name, part in self._parts.items()}

    def draw(self) -> None:
        outputs, k = self._outputs[self.towards.value], self.ridge.index
        curves = self._rmse(outputs)
        self.errors = {name: float(curve[k]) for name, curve in curves.items()}
        best = curves["validation"].argmin()
        dots = (
            np.c_[self._targets, outputs[:, k]]
            if self._x is None
            else np.c_[self._x, self._targets]
        )
        points = [dots[part] for part in self._parts.values()]

        def overlay(axes: Any) -> None:
            for (name, colour), pairs, marker in zip(COLOURS.items(), points, "os", strict=True):
                axes[0].plot(self._ridges, curves[name], color=colour)
                axes[0].plot(self._ridges[k], curves[name][k], marker, color=colour)
                axes[1].plot(*pairs[drawn_rows(len(pairs))].T, marker, ms=3, color=colour)
            axes[0].axvline(self._ridges[k], color=style.GREY, lw=1)
            if self._x is not None:
                order = self._x[:, 0].argsort()
                axes[1].plot(self._x[order], outputs[order, k], color=style.INK, lw=1.3)

        self.picture.paint(self._backdrop, overlay)
        n_coefficients, n_rows = self._n_coefficients, len(points[0])
        training, validation = self.errors.values()
        lowest, best_ridge = curves["validation"][best], self._ridges[best]
        sentences = [
            tr(
                "The grid has {n_coefficients:,} coefficients for {n_rows:,} training rows.",
                n_coefficients=n_coefficients,
                n_rows=n_rows,
            ),
            tr(
                "The training RMSE is <b>{training:.3g}</b>, and the validation RMSE is "
                "<b>{validation:.3g}</b>.",
                training=training,
                validation=validation,
            ),
            tr(
                "The validation RMSE is lowest, {lowest:.3g}, at λ = {best_ridge:.8g}.",
                lowest=lowest,
                best_ridge=best_ridge,
            ),
        ]
        low, high = self.picture.figure.axes[1].get_ylim()
        if outputs[:, k].min() < low or outputs[:, k].max() > high:
            sentences.append(tr("Some outputs lie outside the plot."))
        if max(map(len, points)) > MOST_POINTS:
            sentences.append(SAMPLED)
        self.readout.value = note(join_sentences(sentences))

    def _backdrop(self, fig: style.Figure) -> Any:
        left, right = fig.subplots(1, 2, width_ratios=[3, 2])
        for (name, colour), marker in zip(COLOURS.items(), "os", strict=True):
            left.plot([], [], marker=marker, color=colour, label=LABELS[name])
        linear = self._rmse(self._plane)["validation"].item()
        left.axhline(linear, ls=":", lw=1.3, color=style.INK, label=tr("linear regression"))
        low, high = self._targets.min(), self._targets.max()
        margin = (high - low) / 2 or 1.0
        top = max(3.5 * linear, margin / 10)
        left.set(xscale="log", xlim=(SMALLEST / 2, LARGEST * 2), ylim=(0, top))
        left.set(xlabel=tr("ridge λ"), ylabel="RMSE")
        left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderaxespad=0)
        right.set_ylim(low - margin, high + margin)
        if self._x is None:
            right.plot([low, high], [low, high], color=style.GREY, lw=1)
            right.set(xlabel=tr("target"), ylabel=tr("output"), title=self._names[1])
        else:
            right.plot([self._x.min(), self._x.max()], [low, high], alpha=0)  # sets the x limits
            right.set(xlabel=self._names[0], ylabel=self._names[1])
        return left, right
