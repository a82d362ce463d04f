"""A system that the learner brings to the designer: uploaded, edited, or trained before."""

from collections.abc import Callable

import ipywidgets as w
import pandas as pd

from fuzzylab._validation import label_key, quoted_names, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import names_of
from fuzzylab.learning.starting import in_order_of, trainable
from fuzzylab.plots.names import shorten_name, system_name
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.notices import failure, reporting_in
from fuzzylab.widgets.parts.upload import Upload, read_uploaded_fis
from fuzzylab.widgets.parts.workload import check_rules


class OwnSystem(w.VBox):
    """An upload button and the name of `system`. `on_change` is called after an upload."""

    def __init__(self, on_change: Callable[..., None]) -> None:
        self.system: FuzzySystem | None = None
        self._on_change = on_change
        self.message = w.HTML(
            tr("Upload a .fis file, such as one that the system editor has saved.")
        )
        self.error = w.HTML().add_class("fuzzylab-error")
        upload = Upload(tr("A .fis file"), ".fis", self.load, self._too_large)
        super().__init__([w.HBox([upload, self.message]), self.error])

    def use(self, system: FuzzySystem, source: str | None = None) -> None:
        """Take a system, unless it cannot be trained. `source` says where it comes from."""
        trainable(system)
        self.system, self.error.value = system, ""
        name = as_html(shorten_name(source or system_name(system.name), 40))
        n_rules = len(system.rules)
        self.message.value = tr(
            "System: <b>{name}</b>. Rules: {n_rules:,}.", name=name, n_rules=n_rules
        )

    def load(self, filename: str, content: bytes) -> None:
        """Take a .fis file as the upload button does. A faulty one leaves the system as it was."""
        with reporting_in(self.error):
            self.use(read_uploaded_fis(filename, content), filename)
        self._on_change()

    def matched_with(self, table: pd.DataFrame) -> tuple[FuzzySystem, tuple[str, ...]]:
        """The system as it is trained on a table with its output last, and any warnings."""
        if self.system is None:
            raise ValueError(tr("There is no system to start from. Upload a .fis file first."))
        system, X, notes = trainable(self.system), table.iloc[:, :-1], []
        inputs, outputs = names_of(system.inputs), names_of(system.outputs)
        columns, output = list(X.columns), table.columns[-1]
        mismatch = ValueError(
            tr(
                "The system has the inputs {inputs} and the outputs {outputs}, but the "
                "data have the inputs {columns} and the output {output!r}. Load other "
                "data, or edit the system.",
                inputs=quoted_names(inputs),
                outputs=quoted_names(outputs),
                columns=quoted_names(columns),
                output=output,
            )
        )
        if (len(inputs), len(outputs)) != (len(columns), 1):
            raise mismatch
        try:
            system = in_order_of(system, X.columns, None)
        except ValueError:
            raise mismatch from None
        if label_key(outputs[0]) in map(label_key, columns):  # the wrong column is the output
            raise mismatch
        check_rules(len(system.rules), X, tr("Use a system with fewer rules."))
        if label_key(system.inputs[0].name) != label_key(columns[0]):
            notes.append(
                tr(
                    "The columns {columns} are used, in this order, as the inputs {inputs}.",
                    columns=quoted_names(columns),
                    inputs=quoted_names(names_of(system.inputs)),
                )
            )
        if self.system.kind == "mamdani":
            notes.append(
                tr(
                    "Only a Sugeno system can be trained, so each output term was replaced "
                    "by a constant at its centroid."
                )
            )
        return system, tuple(notes)

    def _too_large(self, fault: str) -> None:
        self.error.value = failure(fault)
