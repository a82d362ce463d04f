"""The subtractive clustering explorer."""

from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable

from fuzzylab._validation import check_number, join_sentences, tr
from fuzzylab.clustering.subtractive import MIN_RADIUS, SubtractiveClustering
from fuzzylab.clustering.subtractive_steps import Decision
from fuzzylab.plots import centres, style
from fuzzylab.plots.names import shorten_name
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import row, set_last, slider, stops
from fuzzylab.widgets.parts.option_labels import option_label
from fuzzylab.widgets.parts.refitting import explored, remembered

RADII = [k / 20 for k in range(2, 21)]
SQUASHES = [k / 20 for k in range(20, 41)]


class SubtractiveExplorer(Explorer):
    """Watch subtractive clustering lower the potential, one centre at a time.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_samples, n_features)
        The samples, with up to 100 columns. Of more than 1,000 rows, a random 1,000 are clustered.
    radius : float, default 0.5
        The first radius, as a fraction of the range of each column.

    Attributes
    ----------
    model : SubtractiveClustering or None
        The model on show. This and `potential` are None while the settings are refused.
    potential : ndarray of shape (n_samples,) or None
        The potential that each sample has left, divided by that of the first centre.

    Notes
    -----
    Sample k starts with the potential Pₖ = Σⱼ exp(−4‖xₖ − xⱼ‖² / r²). The sample v with the highest
    potential P* becomes a centre, and Pₖ falls by P* · exp(−4‖xₖ − v‖² / (squash · r)²).
    Lesson 12 teaches this.

    Examples
    --------
    >>> SubtractiveExplorer([[0], [1], [2], [9], [10]]).potential.round(2).tolist()
    [0.88, 1.0, 0.88, 0.69, 0.68]
    """

    model: Any
    potential: Any

    def __init__(self, X: Any, radius: float = 0.5) -> None:
        super().__init__(tr("Subtractive explorer: the potential from above and from the side"))
        self.table, self._note = explored(X)
        self._rows = self.table.to_numpy()
        self._fit = remembered(lambda r, s: SubtractiveClustering(r, squash=s).fit(self._rows))
        self.radius = stops(tr("radius"), check_number(radius, "radius", MIN_RADIUS), RADII)
        self.subtracted = slider(tr("centres subtracted"), 0, 0, 1, width=320)
        self.squash = stops(tr("squash"), 1.25, SQUASHES, width=250)
        controls = [self.radius, self.subtracted, self.squash]
        self.assemble([row(*controls)], watch=controls)

    def draw(self) -> None:
        self.model = self.potential = None
        self.model = self._fit(self.radius.value, self.squash.value)
        set_last(self.subtracted, len(self.model.cluster_centers_))
        k, decisions = self.subtracted.value, self.model.decisions_
        self.potential = self.model.potential_after(k) / decisions[0].potential
        # Each step ends on a centre or on the stop; the candidates in between were skipped.
        ends = [-1, *(i for i, each in enumerate(decisions) if each.verdict != "skip")]
        *skipped, candidate = decisions[ends[k] + 1 : ends[k + 1] + 1]
        self.picture.paint(self._backdrop, lambda axes: self._overlay(axes, skipped, candidate))
        self.readout.value = join_sentences([*self._account(len(skipped), candidate), self._note])

    def _backdrop(self, fig: style.Figure) -> Any:
        above, side = fig.subplots(1, 2)
        centres.plane(above, self.table)
        above.set_title(tr("From above"))
        side.set(title=tr("From the side"), xlabel=above.get_xlabel(), xlim=above.get_xlim())
        side.set(ylim=(0, 1.06), ylabel=tr("potential / first centre's potential"))
        side.locator_params(axis="x", nbins=5)
        key = side.inset_axes((0, 0, 0.025, 1 / 1.06))
        fig.colorbar(ScalarMappable(cmap=centres.HEAT), cax=key, ticks=[])
        for name, label in [("accept", tr("accept")), ("reject", tr("reject"))]:
            level = getattr(self.model, name)
            side.axhline(level, color=style.INK, ls="--", lw=0.8)
            side.text(1.01, level, label, va="center", transform=side.get_yaxis_transform())
        return above, side

    def _overlay(self, axes: Any, skipped: list[Decision], candidate: Decision) -> None:
        (above, side), k = axes, self.subtracted.value
        xy, start = centres.flat(self._rows), self.model.potential_after(0)
        centres.shade_potential(above, self.model, self._rows, k)
        to_come = xy[self.model.center_indices_[k:]]
        above.plot(*to_come.T, "o", ms=9, mfc="none", mew=1.5, color=style.BLUE)
        side.plot(xy[:, 0], start / start.max(), ".", color="#CCCCCC")
        side.plot(xy[:, 0], self.potential, ".", color=style.INK)
        passed = [each.row for each in skipped]
        side.plot(xy[passed, 0], self.potential[passed], "x", color=style.RED, ms=7)
        star = {"marker": "*", "ms": 16, "color": style.GREEN, "mec": "white", "clip_on": False}
        above.plot(*xy[candidate.row], **star)
        side.plot(xy[candidate.row, 0], candidate.ratio, **star)

    def _account(self, skipped: int, candidate: Decision) -> list[str]:
        radius, found = self.radius.label, len(self.model.cluster_centers_)
        subtracted, ratio, distance = self.subtracted.value, candidate.ratio, candidate.distance
        name = as_html(shorten_name(self.table.index[candidate.row]))
        verdict, reason = option_label(candidate.verdict), as_html(option_label(candidate.reason))
        sentences = [
            tr(
                "<b>Radius {radius}. Centres found: {found}. Centres subtracted: {subtracted}.</b>",
                radius=radius,
                found=found,
                subtracted=subtracted,
            ),
            tr("Rings are later centres, and grey dots are the potentials at the start.<br>"),
        ]
        if skipped:
            sentences.append(
                tr("Rows skipped as too near a centre (crosses): {skipped}.", skipped=skipped)
            )
        sentences.append(
            tr(
                "The next candidate (star) is row {name}, with ratio {ratio:.2f}.",
                name=name,
                ratio=ratio,
            )
        )
        if np.isfinite(distance):
            sentences.append(
                tr("Its distance to a centre is {distance:.2f} radii.", distance=distance)
            )
        return [
            *sentences,
            tr("The decision is <b>{verdict}</b> ({reason}).", verdict=verdict, reason=reason),
        ]
