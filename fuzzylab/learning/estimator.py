"""What ANFIS and the two networks have in common as scikit-learn estimators."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from fuzzylab._validation import (
    Array,
    Seed,
    align,
    all_or_nothing,
    check_fitted,
    check_integer,
    check_number,
    check_option,
    check_random_state,
    tr,
)
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import names_of
from fuzzylab.learning import inspection
from fuzzylab.learning._threads import threads_for
from fuzzylab.learning.clusters import clustered_rules, with_consequents
from fuzzylab.learning.examples import Examples, check_width, checking_pair, examples_for
from fuzzylab.learning.grid import grid_rules
from fuzzylab.learning.layers import Batch, Network
from fuzzylab.learning.predictor import SugenoPredictor, warn_if_far
from fuzzylab.learning.starting import has_consequents, in_order_of, trainable
from fuzzylab.learning.training import (
    Epoch,
    Record,
    Training,
    check_every_row_fires,
    check_record_size,
)

Checking = tuple[ArrayLike, ArrayLike] | None


class FuzzyRegressor(SugenoPredictor):
    """A Sugeno system that learns. A subclass gives the grid, prepares a run, and has the loop."""

    epochs: int
    goal: float
    and_method: str | None
    initial: Any
    regularise: bool
    scale: bool
    progress: bool
    random_state: Seed
    #: "constant" or "linear". None follows `initial`, and is otherwise linear.
    consequent: str | None
    _column_labels: pd.Index | None

    @all_or_nothing
    def iter_fit(self, X: ArrayLike, y: ArrayLike, checking: Checking = None) -> Iterator[Epoch]:
        """Train as `fit` does, but pause after each epoch. The model can be used at every pause.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_inputs)
            The inputs.
        y : array-like of shape (n_samples,) or (n_samples, n_outputs)
            The targets.
        checking : pair (X, y), optional
            Validation data, as for `fit`.

        Returns
        -------
        iterator of Epoch
            For each epoch: its number, its `training` and `checking` RMSE, and its `step`.
        """
        training = self._start(X, y, checking)
        training.stepwise = True
        return self._one_epoch_at_a_time(training, self._record)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Let an interrupt end a loop over `iter_fit`, and keep the best model so far.

        Yields
        ------
        None
            Put the loop inside ``with model.interruptible():``.
        """
        try:
            yield
        except KeyboardInterrupt:
            if not self.__sklearn_is_fitted__():
                raise
            epoch = self.n_iter_
            message = tr(
                "Interrupted after epoch {epoch}. The best model so far is kept.", epoch=epoch
            )
            warnings.warn(message, stacklevel=3)

    def predict(self, X: ArrayLike, epoch: int | str | None = None) -> Array:
        """The outputs of the trained model.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_inputs)
            The inputs. Labelled columns may be in any order.
        epoch : int, "training" or "checking", optional
            Use the model of this epoch, as for `system_at`.

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_outputs)
            It is flat if y was flat. A row in which no rule fires gives NaN, with a warning.
        """
        return self._predict(self.system_at(epoch), X)

    def system_at(self, epoch: int | str | None) -> FuzzySystem:
        """The model as it was in one epoch.

        Parameters
        ----------
        epoch : int, "training", "checking" or None
            An epoch counted from 1, or the epoch in which that error was least. None is
            `best_epoch_`.

        Returns
        -------
        FuzzySystem
            The model, in the units of the data.
        """
        check_fitted(self)
        record = self._record
        if epoch is None:
            epoch = record.best_epoch
        elif isinstance(epoch, str):
            epoch = record.least[check_option(epoch, record.least, "error curve")][1]
        return record.system_at(check_integer(epoch, "epoch", 1, len(record.epochs)))

    def layers(self, X: Any, epoch: int | str | None = None) -> inspection.Layers:
        """The values in every layer of the network.

        Parameters
        ----------
        X : array-like of shape (n_inputs,) or (n_samples, n_inputs)
            One row of inputs, or several.
        epoch : int, "training" or "checking", optional
            Use the model of this epoch, as for `system_at`.

        Returns
        -------
        Layers
            Six tables: `inputs`, `grades` (the membership degrees), `strengths`, `normalised`,
            `rule_outputs` and `outputs`.
        """
        system = self.system_at(epoch)
        X = align(X, self._column_labels, 1, names=("X", "fit(X)"))
        return inspection.layer_values(system, X)

    def gradients(self, X: ArrayLike, y: ArrayLike, epoch: int | str | None = None) -> pd.DataFrame:
        """The value and the gradient of each parameter, for E = ½ Σ(t − y)² in the data's units.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_inputs)
            The inputs.
        y : array-like of shape (n_samples,) or (n_samples, n_outputs)
            The targets.
        epoch : int, "training" or "checking", optional
            Use the model of this epoch, as for `system_at`.

        Returns
        -------
        DataFrame
            A row for each parameter: `variable`, `term`, `parameter`, `value` and `gradient`.
        """
        system = self.system_at(epoch)
        return inspection.gradient_table(system, *matched_examples(self, X, y), X)

    @property
    def system_(self) -> FuzzySystem:
        """The trained model: that of `best_epoch_`."""
        return self.system_at(None)

    @property
    def best_epoch_(self) -> int:
        """The epoch whose model is kept."""
        check_fitted(self)
        return self._record.best_epoch

    @property
    def n_iter_(self) -> int:
        """The number of epochs that were run."""
        check_fitted(self)
        return len(self._record.epochs)

    @property
    def history_(self) -> pd.DataFrame:
        """By epoch: the `training` RMSE, the `checking` RMSE if there is one, and the `step`."""
        check_fitted(self)
        return pd.DataFrame(self._record.epochs).set_index("epoch")[[*self._record.least, "step"]]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_record") and self._record.best_epoch > 0

    def _grid(self, n_inputs: int) -> tuple[Any, Any]:
        """The counts and shapes of the terms, when there is no `initial`."""
        raise NotImplementedError

    def _optimiser(self, network: Network) -> Any:
        """What turns a gradient into a change of the parameters."""
        raise NotImplementedError

    def _prepare(self, training: Training) -> None:
        """Give a new run the least squares or the regularisation that it needs."""
        raise NotImplementedError

    @contextmanager
    def _training(self, X: Any, y: Any, checking: Checking) -> Iterator[Training]:
        """The run for the loop of `fit`. It is a new one, unless `_continue` passes one as X."""
        training = X if isinstance(X, Training) else self._start(X, y, checking)
        interrupts = nullcontext() if training is X else self.interruptible()
        with interrupts, threads_for(training.network.P[0].size):
            yield training

    def _continue(self, training: Training) -> None:
        """Run the loop of `fit` on a run that is already set up, until it pauses or ends."""
        self.fit(training, None)

    def _one_epoch_at_a_time(self, training: Training, record: Record) -> Iterator[Epoch]:
        while not training.finished:
            self._continue(training)
            yield from record.epochs[training.epoch - 1 :]  # an epoch that diverged is not recorded

    def _start(self, X: Any, y: Any, checking: Checking) -> Training:
        """Check the arguments and the options, and set up a run."""
        epochs, goal = check_integer(self.epochs, "epochs"), check_number(self.goal, "goal", 0)
        network, batch = self._first_network(X, y)
        check_record_size(network, epochs)
        validation = None
        if checking is not None:
            pair, names = checking_pair(checking), ("checking[0]", "checking[1]")
            rows, targets = examples_for(network.start, *pair, names, self._labels())
            warn_if_far(pair[0], rows, network.start.inputs)
            validation = network.batch(rows, targets)
        training = Training(network, batch, self._optimiser(network), epochs, goal, validation)
        training.progress = self.progress
        with threads_for(network.P[0].size):
            self._prepare(training)
        self._record = training.record = Record(network)
        return training

    def _first_network(self, X: Any, y: Any) -> tuple[Network, Batch]:
        """Check X and y, and make the network from which training starts."""
        data = self._check_examples(X, y)
        system, rows, targets = self._initial_system(data), data.rows, data.targets
        network = Network(system, targets if self.scale else None)
        random = check_random_state(self.random_state)
        if self.scale and not has_consequents(system):
            # In working units, small consequents start the outputs near the mean of y, not at 0.
            varies = targets.max(axis=0) > targets.min(axis=0)
            network.P = random.normal(0, 0.01, network.P.shape) * varies[:, None, None]
        return network, self._batch(network, X, rows, targets)

    def _batch(self, network: Network, X: Any, rows: Array, targets: Array) -> Batch:
        batch = network.batch(rows, targets)
        if not network.premises.never_zero or network.rules.weights is not None:
            check_every_row_fires(network.fire(batch.X), X)
        warn_if_far(X, rows, network.start.inputs)
        return batch

    def _initial_system(self, data: Examples) -> FuzzySystem:
        consequent = self.consequent or "linear"
        if self.initial is None:
            system = grid_rules(data, *self._grid(len(data.inputs)), consequent)
        elif isinstance(self.initial, BaseEstimator):
            system = clustered_rules(data, self.initial, consequent)
            if not self._regularised():  # regularised training has a start of its own
                system = with_consequents(system, data, regularise=False)
        else:
            system = trainable(self.initial, self.consequent)
            system = in_order_of(system, self._column_labels, self._output_labels)
            check_width(data.rows, system.inputs, "X")
            check_width(data.targets, system.outputs, "y")
            if self._column_labels is None:
                self._column_labels = pd.Index(names_of(system.inputs))
            if self._output_labels is None:
                self._output_labels = pd.Index(names_of(system.outputs))
        if self.and_method not in (None, system.and_method):
            system = system.replace(and_method=self.and_method)
        return system

    def _regularised(self) -> bool:
        """Whether the options leave the regularisation to be chosen from the data."""
        raise NotImplementedError

    def _labels(self) -> tuple[Any, Any]:
        return self._column_labels, self._output_labels


def matched_examples(
    model: FuzzyRegressor, X: Any, y: Any, names: tuple[str, str] = ("X", "y")
) -> tuple[Array, Array]:
    """Checked rows and targets, with their columns in the order in which `model` was fitted."""
    check_fitted(model)
    return examples_for(model._record.network.start, X, y, names, model._labels())
