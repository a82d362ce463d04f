"""One run of training: what it works on, when it stops, and the record that it keeps."""

import math
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from tqdm.auto import tqdm

from fuzzylab._validation import Array, check_limit, name_of, tr
from fuzzylab.inference.rows import NoRuleFiresWarning
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.learning.layers import Batch, Firing, Network
from fuzzylab.learning.least_squares import LeastSquares
from fuzzylab.learning.regularisation import RidgeSearch

#: The most numbers in the record, which holds every parameter at every epoch.
MAX_RECORDED = 100_000_000
#: The seconds of training before the progress bar appears.
PROGRESS_DELAY = 5.0


class Epoch(NamedTuple):
    """The model of one epoch: its RMSE in the units of y, and the step that was then taken."""

    epoch: int
    training: float
    checking: float | None
    step: float


class Record:
    """Every epoch of a run. It is complete after each one, so training can stop at any time."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.epochs: list[Epoch] = []
        #: For "training" and "checking": the least error in working units, and its epoch.
        self.least: dict[str, tuple[float, int]] = {}
        #: The epoch whose model is the result.
        self.best_epoch = 0
        self._parameters: list[tuple[Array, Array]] = []
        self._least_estimate = math.inf
        self._cached: tuple[int, FuzzySystem] | None = None

    def add(self, epoch: Epoch, errors: dict[str, float], estimate: float | None) -> None:
        """Keep the network's present parameters, which gave these errors, and update the best."""
        self._parameters.append((self.network.premises.theta, self.network.P))
        self.epochs.append(epoch)
        for name, error in errors.items():
            self.least[name] = min(self.least.get(name, (math.inf, 1)), (error, epoch.epoch))
        if "checking" in errors:
            self.best_epoch = self.least["checking"][1]
        elif estimate is None or epoch.epoch == 1 or estimate < self._least_estimate:
            # The estimate says how long training helps. Up to there, the best fit is kept.
            self.best_epoch = self.least["training"][1]
            self._least_estimate = math.inf if estimate is None else estimate

    def network_at(self, epoch: int) -> Network:
        """A copy of the network as it was in an epoch, counted from 1."""
        return self.network.with_parameters(*self._parameters[epoch - 1])

    def system_at(self, epoch: int) -> FuzzySystem:
        """The model of an epoch, counted from 1."""
        cached = self._cached
        if cached is None or cached[0] != epoch:
            cached = self._cached = epoch, self.network_at(epoch).system()
        return cached[1]


class Training:
    """A run of training. The loop itself is in the `fit` of each learner."""

    def __init__(
        self,
        network: Network,
        batch: Batch,
        optimiser: Any,
        n_epochs: int,
        goal: float = 0.0,
        checking: Batch | None = None,
    ) -> None:
        self.network, self.batch, self.optimiser, self.checking = (
            network,
            batch,
            optimiser,
            checking,
        )
        self.n_epochs, self.goal = n_epochs, goal
        self.epoch, self.finished = 0, False
        #: The mean squared errors of the last epoch, in working units.
        self.errors: dict[str, float] = {}
        #: None for a run that only serves to estimate errors. Such a run gives no warnings.
        self.record: Record | None = None
        #: Whether `epochs` pauses after each epoch, and whether it shows a progress bar.
        self.stepwise = self.progress = False
        #: Hybrid learning: the least squares, and the search for its λ if there is one.
        self.least_squares: LeastSquares | None = None
        self.ridge_search: RidgeSearch | None = None
        #: The networks: the consequents P₀ that weight decay pulls towards, if it is used.
        self.decay_towards: Array | None = None
        #: From the epoch and each output's mean squared error, the error to expect on new data.
        self.estimate: Callable[[int, Array], float] | None = None
        self._first_error = math.inf
        self._warned = False

    def epochs(self) -> Iterator[int]:
        """The numbers of the epochs to run now, counted from 1."""
        last = self.epoch + 1 if self.stepwise else self.n_epochs
        numbers = range(self.epoch + 1, last + 1)
        if self.stepwise or not self.progress:
            for self.epoch in numbers:
                yield self.epoch
            return
        bar = tqdm(total=len(numbers), unit=tr("epoch"), delay=PROGRESS_DELAY, leave=False)
        try:
            for self.epoch in numbers:
                yield self.epoch
                bar.update()
        finally:
            bar.total = bar.n  # a notebook keeps an unfinished bar, and shows it in red
            bar.close()

    def record_errors(self, Y: Array) -> float:
        """Record the model and its errors. Return its training MSE = mean (t − y)².

        The history holds RMSE = √MSE, on the training data and on any validation data. Training is
        `finished` after the last epoch, when the RMSE reaches the goal, or when it diverges.
        """
        squares = _mean_squares(Y - self.batch.T)
        error, rmse = float(squares.sum()), self._rmse(squares)
        if self.epoch == 1:
            self._first_error = error
        elif not error < 1e60 * (1 + self._first_error):
            self._stop_diverged()
            return error
        self.errors, checking_rmse = {"training": error}, None
        if self.checking is not None:
            checking = _mean_squares(self._checking_outputs(self.checking) - self.checking.T)
            self.errors["checking"], checking_rmse = float(checking.sum()), self._rmse(checking)
        if self.record:
            estimate = self.estimate(self.epoch, squares) if self.estimate else None
            epoch = Epoch(self.epoch, rmse, checking_rmse, self.optimiser.step)
            self.record.add(epoch, self.errors, estimate)
        self.finished = rmse <= self.goal or self.epoch == self.n_epochs
        return error

    def _rmse(self, squares: Array) -> float:
        """The RMSE of all the outputs together, in the units of the data."""
        return math.sqrt(squares @ self.network.y_unit**2)

    def _stop_diverged(self) -> None:
        self.finished = True
        if self.record:
            epoch, step = self.epoch, self.optimiser.step
            message = tr(
                "Training diverged at epoch {epoch}, so it stopped and kept the best "
                "model so far. Try a step smaller than {step:g}.",
                epoch=epoch,
                step=step,
            )
            warnings.warn(message, RuntimeWarning, stacklevel=5)

    def _checking_outputs(self, checking: Batch) -> Array:
        network = self.network
        firing = network.fire(checking.X)
        Y, uncovered = network.outputs(checking, firing), firing.uncovered_rows()
        if count := len(uncovered):
            middles = np.mean([variable.range for variable in network.start.outputs], axis=1)
            Y[:, uncovered] = ((middles - network.y_origin) / network.y_unit)[:, None]
            if self.record and not self._warned:
                self._warned, row = True, uncovered[0] + 1
                message = tr(
                    "No rule fires for {count:,} of the validation rows. The first is "
                    "row {row}. They are scored as if the output were the middle of "
                    "its range. Use bell or Gaussian terms, or train on rows that "
                    "cover them.",
                    count=count,
                    row=row,
                )
                warnings.warn(message, NoRuleFiresWarning, stacklevel=5)
        return Y


def check_record_size(network: Network, epochs: int) -> None:
    """Refuse a run whose record would be too large."""
    # The objects around an epoch's parameters take as much room as another 80 numbers.
    each = network.premises.theta.size + network.P.size + 80
    check_limit(
        epochs * each,
        MAX_RECORDED,
        tr(
            "There would be {size} numbers in the history ({epochs:,} epochs × {each:,}), "
            "but the limit is {limit}. Train for fewer epochs, then continue with "
            "initial=model.system_."
        ),
        epochs=epochs,
        each=each,
    )


def check_every_row_fires(firing: Firing, X: Any) -> None:
    """A row without a rule has no output, and so no error to learn from."""
    if count := len(uncovered := firing.uncovered_rows()):
        row = name_of(X, 0, uncovered[0])
        raise ValueError(
            tr(
                "No rule fires for {count:,} of the rows. The first is row {row}. Widen "
                "the terms, or add a rule for the gap.",
                count=count,
                row=row,
            )
        )


@np.errstate(over="ignore")
def _mean_squares(residuals: Array) -> Array:
    """Each output's part of the mean squared error."""
    return np.vecdot(residuals, residuals) / residuals.size
