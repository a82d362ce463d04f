"""The λ explorer."""

import dataclasses
import warnings
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as w
import numpy as np
import pandas as pd

from fuzzylab._validation import (
    align,
    check_level,
    check_limit,
    check_option,
    display_labels,
    join_sentences,
    tr,
)
from fuzzylab.clustering.equivalence import EquivalenceClustering
from fuzzylab.clustering.levels import format_levels
from fuzzylab.clustering.partition import Partition
from fuzzylab.plots import equivalence as pictures
from fuzzylab.plots import style
from fuzzylab.plots.names import shorten_names
from fuzzylab.plots.tables import as_html
from fuzzylab.relations.checks import is_reflexive, is_symmetric
from fuzzylab.relations.scaling import SCALINGS
from fuzzylab.relations.similarity import SIMILARITIES, RowSimilarity
from fuzzylab.studies.clustering import clustering_study
from fuzzylab.studies.saving import save_study
from fuzzylab.widgets.parts import class_list
from fuzzylab.widgets.parts.controls import dropdown, fold, note, row, sized
from fuzzylab.widgets.parts.notices import recorded_warnings, warn_again
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.result import ResultExplorer
from fuzzylab.widgets.parts.saving import SaveButton
from fuzzylab.widgets.parts.table_picker import TablePicker
from fuzzylab.widgets.parts.table_sources import (
    GIVEN,
    ChosenTable,
    are_numbered,
    given_sample,
    write_rows,
)
from fuzzylab.widgets.parts.typed import plain_numbers

#: The most objects whose dendrogram is drawn.
MOST_OBJECTS = 2_000
#: What a table can hold, as the list shows it and as the keyword `objects` names it.
OBJECTS = {
    tr("an object in each row"): "rows",
    tr("an object in each column"): "columns",
    tr("a similarity matrix"): "matrix",
}


@dataclasses.dataclass(frozen=True, eq=False)
class Fit:
    """A table clustered at every level. It is kept while only λ changes."""

    chosen: ChosenTable
    objects: str
    #: The table with an object in each row, and the objects' coordinates if there is a map.
    X: pd.DataFrame
    positions: Any
    names: list[str]
    model: EquivalenceClustering
    diagram: pictures.Diagram
    summary: pd.DataFrame
    warnings: tuple[str, ...]


@dataclasses.dataclass(frozen=True, eq=False)
class Cut:
    """The explorer's result: the classes of a fit at one level, which is kept as it is shown."""

    fit: Fit
    level: str
    labels: Any
    classes: Partition

    @property
    def scores(self) -> pd.Series:
        """The row of the summary that has this cut's F and critical F."""
        return self.fit.summary[self.fit.summary["classes"] == len(self.classes)].iloc[0]


class LambdaExplorer(ResultExplorer[Cut]):
    """Move the level λ of a table's fuzzy equivalence relation, and watch the classes merge.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_objects, n_features)
        The table, normally with one row for each object. You can upload another in the explorer.
    scaling : str, default "max"
        A method of `fl.scale`.
    similarity : str or function, default "max_min"
        A method of `fl.similarity`, or a function of two rows. "normal_closeness" is normally used
        with scaling="none". "precomputed" means the same as objects="matrix".
    n_clusters : int, optional
        The number of classes at the start. By default the F statistic chooses it.
    positions : array-like or DataFrame of shape (n_objects, 2), optional
        The objects' coordinates, which add a map. Labelled rows are matched with the objects.
    objects : {"rows", "columns", "matrix"}, default "rows"
        Whether the objects are the rows of X or its columns, or X is their similarity matrix.

    Attributes
    ----------
    model : EquivalenceClustering
        The model fitted to the current table.
    classes : Partition
        The classes at the current level.

    Notes
    -----
    Objects i and j are in one class if t(R)ᵢⱼ ≥ λ, where t(R) is the transitive closure of the
    similarity relation. Lessons 03 and 04 teach this.

    Examples
    --------
    >>> from fuzzylab.data import pollution
    >>> LambdaExplorer(pollution(), n_clusters=3).classes
    {x1, x2, x4} {x3} {x5}
    """

    def __init__(
        self,
        X: Any,
        scaling: str = "max",
        similarity: str | RowSimilarity = "max_min",
        *,
        n_clusters: int | None = None,
        positions: Any = None,
        objects: str = "rows",
    ) -> None:
        super().__init__(tr("λ explorer: the clustering diagram, the cut matrix and F"), (9.4, 3.3))
        self._given = given_sample(X)
        if isinstance(similarity, str) and similarity == "precomputed":
            similarity, objects = "max_min", "matrix"
        check_option(objects, list(OBJECTS.values()), "objects")
        given = _objects_in_rows(self._given.table(), objects)
        names = given.index if isinstance(X, pd.DataFrame) else None
        self._positions = _matched_positions(positions, names, len(given))
        self._mapped = given.index
        self._fit: Fit | None = None
        self._first_count = n_clusters
        self._counts: dict[int, int] = {}  # the last number of classes, by number of objects
        self.picker = TablePicker(self.refresh_and_reveal, {GIVEN: self._given})
        self.level = w.SelectionSlider(description="λ", options=[1.0], **sized(330))
        self.count = w.SelectionSlider(description=tr("classes"), options=[1], **sized(220))
        self.typed = w.Text(description=tr("or type λ"), continuous_update=False, **sized(150))
        self.scaling = dropdown(
            tr("scaling"), labelled_options(SCALINGS), check_option(scaling, SCALINGS, "scaling")
        )
        methods: dict[str, Any] = dict(labelled_options(SIMILARITIES))
        if callable(similarity):
            methods[tr("your function")] = similarity
        else:
            check_option(similarity, SIMILARITIES, "similarity")
        self.similarity = dropdown(tr("similarity"), methods.items(), similarity, 260)
        self.objects = dropdown(tr("the table holds"), OBJECTS.items(), objects, 285)
        self.picker.add_control(self.objects)
        self.picker.source.layout.width = sized(185)["layout"]["width"]  # one line on a slide
        self.save = SaveButton(self, tr("Save classes"), "classes.csv", _write_classes)
        self.save_study = SaveButton(self, tr("Save study"), "clustering-study.zip", _write_study)
        self.all_classes, self.members = fold(tr("All classes")), w.HTML()
        for slider in (self.level, self.count):
            slider.observe(self._move_both_sliders, "index")
        self.assemble(
            [
                self.picker,
                row(self.level, self.count, self.typed),
                row(self.scaling, self.similarity, self.save, self.save_study, self.all_classes),
            ],
            watch=[self.typed, self.scaling, self.similarity, self.objects, self.all_classes],
            below=[self.members],
        )

    @property
    def model(self) -> EquivalenceClustering:
        """The model fitted to the current table."""
        return self.current().fit.model

    @property
    def classes(self) -> Partition:
        """The classes at the current level."""
        return self.current().classes

    def settings(self) -> Hashable:
        controls = (self.objects, self.scaling, self.similarity, self.level, self.typed)
        return (self.picker.choice, *(control.value for control in controls))

    def compute(self) -> Cut:
        fit = self._current_fit()
        warn_again(fit.warnings)
        level = self._typed_level() if self.typed.value.strip() else self.level.label
        classes = fit.model.classes_at(float(level))
        # A typed λ has the classes of the nearest level at or above it, so the sliders go there.
        self.count.value = len(classes)
        self.level.index = self.count.index
        return Cut(fit, level, fit.model.labels_at(float(level)), classes)

    def show(self, result: Cut) -> None:
        ranks = pictures.size_ranks(result.labels)
        self.picture.paint(
            lambda fig: self._backdrop(fig, result.fit),
            lambda axes: self._overlay(axes, result, ranks),
            result.fit,
        )
        names, labels = result.fit.names, result.labels
        self.readout.value = note(_describe(result) + class_list.short_list(names, labels))
        many = len(names) > class_list.LISTED_OBJECTS
        self.all_classes.layout.display = None if many else "none"
        opened = many and self.all_classes.value
        self.members.value = class_list.whole_list(names, labels) if opened else ""

    def clear(self) -> None:
        self.members.value = ""
        self.all_classes.layout.display = "none"

    def _current_fit(self) -> Fit:
        """Fit again if the table or a method has changed, and give the sliders the new levels."""
        objects = self.objects.value
        self.scaling.disabled = self.similarity.disabled = objects == "matrix"
        chosen, old = self.picker.chosen(), self._fit
        similarity = "precomputed" if objects == "matrix" else self.similarity.value
        methods = (self.scaling.value, similarity)
        same_table = old and old.chosen is chosen and old.objects == objects
        if old and same_table and (old.model.scaling, old.model.similarity) == methods:
            return old
        X = _objects_in_rows(chosen.table, objects)
        check_limit(
            len(X),
            MOST_OBJECTS,
            tr(
                "The table has {size} objects, but the limit of this explorer is {limit}. "
                "Use a sample of them, or call fl.EquivalenceClustering on the whole table."
            ),
        )
        count = self._first_count
        if old and old.chosen.source is chosen.source:
            # The same objects keep their number of classes, so that two methods can be compared.
            self._counts[len(old.X)] = self.count.value
            count = self._counts.get(len(X))
        else:
            self._counts.clear()
        with recorded_warnings() as texts:
            if objects != "matrix":
                _warn_of_similarity_matrix(X.to_numpy())
            model = EquivalenceClustering(*methods, n_clusters=count).fit(X)
        names, diagram = shorten_names(display_labels(X.index), 40), pictures.Diagram(model)
        mapped = chosen.source is self._given and X.index.equals(self._mapped)
        positions = self._positions if mapped else None
        self._fit = Fit(
            chosen, objects, X, positions, names, model, diagram, model.summary(), tuple(texts)
        )
        self.picture.resize(self.picture.figure.get_figwidth(), diagram.height)
        # A browser moves a slider that is past its new end, and reports it as the user's move.
        self.level.index = self.count.index = 0
        self.level.options = [(text, float(text)) for text in format_levels(model.levels_)[::-1]]
        self.count.options = model.n_classes_[::-1].tolist()
        self.count.value = int(model.labels_.max() + 1)
        self.level.index, self.typed.value, self._first_count = self.count.index, "", None
        return self._fit

    def _move_both_sliders(self, change: Mapping[str, Any]) -> None:
        if not self._quiet:
            with self.quietly():
                self.level.index = self.count.index = change["new"]
                self.typed.value = ""
            self.refresh()

    def _typed_level(self) -> str:
        typed = self.typed.value
        try:
            level = check_level(float(plain_numbers(typed).replace(",", ".")))
        except ValueError:
            raise ValueError(
                tr("λ must be a number from 0 to 1, but you typed {typed!r}.", typed=typed)
            ) from None
        return np.format_float_positional(level, trim="-")

    def _backdrop(self, fig: style.Figure, fit: Fit) -> Any:
        widths = {tr("Dendrogram"): 1.4, tr("The cut matrix"): 1.0}
        if fit.objects != "matrix":  # F needs measurements
            widths[tr("F statistic")] = 0.85
        if fit.positions is not None:
            widths[tr("Map")] = 1.0
        axes = fig.subplots(1, len(widths), width_ratios=list(widths.values()))
        fit.diagram.tree(axes[0])
        fit.diagram.matrix(axes[1])
        if fit.objects != "matrix":
            pictures.f_curve(axes[2], fit.summary)
        if fit.positions is not None:
            self._xy = pictures.map_axes(axes[-1], fit.positions)
        for ax, title in zip(axes, widths, strict=True):
            ax.set_title(title)
        return axes

    def _overlay(self, axes: Any, cut: Cut, ranks: Any) -> None:
        cut.fit.diagram.cut_tree(axes[0], float(cut.level), ranks)
        cut.fit.diagram.cut_matrix(axes[1], cut.labels, ranks)
        if cut.fit.objects != "matrix":
            axes[2].plot(len(cut.classes), cut.scores["F"], "o", ms=11, mfc="none", color=style.INK)
        if cut.fit.positions is not None:
            pictures.mark_classes(axes[-1], self._xy, ranks)


def _objects_in_rows(table: pd.DataFrame, objects: str) -> pd.DataFrame:
    """The table to cluster. Objects that have no names of their own stay without names."""
    if objects == "rows":
        return table
    if are_numbered(list(table.columns)):
        table = table.set_axis(pd.RangeIndex(table.shape[1]), axis=1)
    if objects == "columns":
        return table.T
    rows, columns = table.shape
    if rows != columns:
        raise ValueError(
            tr(
                "A similarity matrix must be square, but this table is {rows} × {columns}. "
                "If it holds measurements, choose “an object in each row”.",
                rows=rows,
                columns=columns,
            )
        )
    if table.index.equals(pd.RangeIndex(columns)):
        return table.set_axis(table.columns)  # the names are only in the header
    return table


def _matched_positions(positions: Any, names: pd.Index | None, n_objects: int) -> Any:
    positions = align(positions, names, names=("positions", "X"))
    if positions is not None and (n_given := len(positions)) != n_objects:
        raise ValueError(
            tr(
                "The number of positions is {n_given}, but the number of objects in X is "
                "{n_objects}. Give one position for each object.",
                n_given=n_given,
                n_objects=n_objects,
            )
        )
    return positions


def _warn_of_similarity_matrix(x: Any) -> None:
    is_square = len(x) == x.shape[1] > 1
    if is_square and x.min() >= 0 and x.max() <= 1 and is_reflexive(x) and is_symmetric(x):
        warnings.warn(
            tr(
                "This table looks like a similarity matrix, but it is being used as "
                "measurements. If it is one, choose 'a similarity matrix' in the list 'the "
                "table holds'."
            ),
            stacklevel=2,
        )


def _write_classes(cut: Cut, path: Path) -> None:
    columns = {tr("class"): cut.labels + 1, "λ": float(cut.level)}
    write_rows(pd.DataFrame(columns, cut.fit.X.index), path)


def _write_study(cut: Cut, path: Path) -> None:
    study = clustering_study(cut.fit.model, float(cut.level), cut.fit.X)
    if cut.fit.positions is not None:
        figures = {**study.figures, "map": pictures.class_map(cut.fit.positions, cut.labels)}
        study = study._replace(figures=figures)
    save_study(study, path)


def _describe(cut: Cut) -> str:
    level, count = cut.level, len(cut.classes)
    F, critical = cut.scores[["F", "critical F"]]
    size = (
        tr("λ = {level} gives 1 class.", level=level)
        if count == 1
        else tr("λ = {level} gives {count} classes.", level=level, count=count)
    )
    score = tr("F is {F:.2f}, and its critical value is {critical:.2f}.", F=F, critical=critical)
    if cut.fit.objects == "matrix":
        score = tr("F needs measurements, so a similarity matrix has no F.")
    elif np.isnan(F):
        score = tr("F is undefined here.")
    return join_sentences([f"<b>{size}</b>", score, as_html(cut.classes.note)])
