"""A Sugeno model that chooses its own size and regularisation."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.cluster import KMeans

from fuzzylab._validation import (
    Array,
    RandomGenerator,
    Seed,
    all_or_nothing,
    check_integer,
    check_limit,
    check_random_state,
    is_constant,
    tr,
)
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.learning._threads import threads_for
from fuzzylab.learning.clusters import one_rule_per_cluster
from fuzzylab.learning.examples import Examples
from fuzzylab.learning.layers import Network
from fuzzylab.learning.predictor import SugenoPredictor
from fuzzylab.learning.tuning import best_consequents, maximise_likelihood
from fuzzylab.sets.membership import Term

MAX_INPUTS, MAX_OUTPUTS = 500, 50
#: The most coefficients that the rules have for one output. With many inputs it limits the rules.
MAX_COEFFICIENTS = 600
#: The terms are tuned on at most this many rows. The consequents always use every row.
TUNING_ROWS = 6_000
#: A model with at most this many coefficients may be too small for its data.
SMALL_MODEL = 24
STEPS = 80


class SugenoRegressor(SugenoPredictor):
    """A Takagi–Sugeno model that chooses its own rules, terms and regularisation.

    Use it when you want a good model of your own table, as rules that you can read and save.

    Parameters
    ----------
    max_rules : int, default 25
        The most rules to use. Fewer rules are easier to read, and may fit less closely.
    random_state : int, numpy.random.Generator or None, default 0
        Decides where the rules start. The same number gives the same model.

    Attributes
    ----------
    system_ : FuzzySystem
        The fitted model, in the units of the data. `fl.write_fis` saves it.
    n_rules_ : int
        The number of rules. It is 1 if the data give no reason for more than a plane.
    n_features_in_ : int
        The number of inputs.

    Notes
    -----
    Rule j is "if x₁ is near c₁ⱼ and … and xₙ is near cₙⱼ then yⱼ = pⱼ₁x₁ + … + pⱼₙxₙ + pⱼ₀", where
    "near c" is exp(−(x − c)²/2σ²). The output is y = Σⱼ ᾱⱼyⱼ. Each pⱼ is one plane that all rules
    share, plus a deviation of the rule's own, which regularisation keeps small. The centres, the
    widths and the regularisation of each input maximise the marginal likelihood of the training
    data. Every column is standardised first, so units do not matter. Lesson 18 teaches this.

    Examples
    --------
    >>> x = np.linspace(-3, 3, 60).reshape(-1, 1)
    >>> model = SugenoRegressor().fit(x, np.tanh(x).ravel())
    >>> model.predict([[-1], [2]]).round(2)
    array([-0.76,  0.96])
    """

    def __init__(self, max_rules: int = 25, *, random_state: Seed = 0) -> None:
        self.max_rules = max_rules
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Choose the rules, the terms and the regularisation from the examples.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_inputs)
            The inputs.
        y : array-like of shape (n_samples,) or (n_samples, n_outputs)
            The targets.

        Returns
        -------
        SugenoRegressor
            The fitted model.
        """
        max_rules = check_integer(self.max_rules, "max_rules")
        random = check_random_state(self.random_state)
        data = self._check_examples(X, y)
        _check_size(data)
        # A repeated sample would look like proof that the data have no noise, so it counts once.
        once = ~data.table.duplicated().to_numpy()
        rows, targets = data.rows[once], data.targets[once]
        sample = np.sort(random.permutation(len(rows))[:TUNING_ROWS])

        candidates: list[tuple[float, Network, Array]] = []
        with threads_for(0):
            for n_rules in rule_counts(len(rows), len(data.inputs), max_rules):
                # 1. Start with a wide Gaussian rule on each cluster of the inputs.
                network = starting_network(data, rows[sample], n_rules, random)
                # 2. Tune the terms and the regularisation, to make the data most likely.
                batch = network.batch(rows[sample], targets[sample])
                loss, log_variances = maximise_likelihood(network, batch, STEPS)
                # 3. A larger model must win by more than its extra tuning could gain by chance.
                allowance = len(batch.Z) * len(candidates)
                candidates.append((loss + allowance, network, log_variances))
            _, network, log_variances = min(candidates, key=lambda candidate: candidate[0])

            # 4. Solve for the consequents by regularised least squares, on every row.
            network.P = best_consequents(network, rows, targets, log_variances)
        self.system_: FuzzySystem = network.system()
        self.n_rules_ = len(self.system_.rules)
        return self


def rule_counts(n_rows: int, n_inputs: int, max_rules: int) -> list[int]:
    """The numbers of rules to compare, for N rows.

    One rule is a plane. The usual number is √N/2, or more if each coefficient still has five rows.
    If that is a small model, twice as many rules are tried too, since the data may have no noise.
    """
    per_rule = n_inputs + 1
    usual = max(1, round(max(np.sqrt(n_rows) / 2, n_rows / (5 * per_rule))))
    counts = [1, usual, 2 * usual] if usual * per_rule <= SMALL_MODEL else [1, usual]
    return sorted({min(count, max_rules, MAX_COEFFICIENTS // per_rule) for count in counts})


def starting_network(data: Examples, rows: Array, n_rules: int, random: RandomGenerator) -> Network:
    """A rule on each k-means centre of the standardised rows.

    Each σ is √n standard deviations for n inputs, so that many inputs do not make the rules crisp.
    It is smaller if more than three rules lie side by side along an input.
    """
    mean, low, high = rows.mean(axis=0), rows.min(axis=0), rows.max(axis=0)
    widths = [variable.range[1] - variable.range[0] for variable in data.inputs]
    deviation = np.where(is_constant(low, high), widths, rows.std(axis=0))
    centres = mean + deviation * k_means((rows - mean) / deviation, n_rules, random)
    n_rules, n_inputs = centres.shape
    sigmas = deviation * np.sqrt(n_inputs) * min(1, 3 / n_rules ** (1 / n_inputs))
    inputs = [
        Variable(
            v.name,
            v.range,
            [Term(tr("near{j}", j=j), "gaussian", (sigma, c)) for j, c in enumerate(own, 1)],
        )
        for v, sigma, own in zip(data.inputs, sigmas, centres.T, strict=True)
    ]
    network = Network(
        one_rule_per_cluster(inputs + data.outputs, len(inputs), "linear"), data.targets
    )
    network.x_origin, network.x_unit = mean, deviation
    return network


def k_means(points: Array, n_clusters: int, random: RandomGenerator) -> Array:
    """The centres of k-means. There are fewer if there are fewer distinct points."""
    # Rounding makes ties between distances fall the same way in any units.
    points = points.round(6)
    n_clusters = min(n_clusters, len(np.unique(points, axis=0)))
    seed = int(random.random() * 2**31)
    return KMeans(n_clusters, n_init=1, max_iter=20, random_state=seed).fit(points).cluster_centers_


def _check_size(data: Examples) -> None:
    check_limit(
        len(data.inputs),
        MAX_INPUTS,
        tr("X has {size} columns, but the limit is {limit}. Choose the inputs that matter."),
    )
    check_limit(
        len(data.outputs),
        MAX_OUTPUTS,
        tr("y has {size} columns, but the limit is {limit}. Fit several models."),
    )
