import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from fuzzylab import SubtractiveClustering
from fuzzylab.matlab import fcm, subclust

nan = np.nan
SQUARE = np.random.default_rng(6).random((100, 2))
PUBLISHED = "8.97048 7.1974 6.32558 4.58614 3.89311 3.8108 3.7998 3.79786 3.79751 3.79744 3.79743"


def test_matlabs_twelve_objective_values(reference, capsys):
    center, U, objective = fcm(np.loadtxt(reference / "matlab" / "fcmdata.dat"), 2)
    assert [f"{J:.6g}" for J in objective] == [*PUBLISHED.split(), "3.79743"]
    assert (center.shape, U.shape) == ((2, 2), (2, 140))
    lines = capsys.readouterr().out.splitlines()
    assert lines[11:] == ["Iteration count = 12, obj. fcn = 3.797430"]


@pytest.mark.parametrize("options", [[], [nan] * 4, [2], np.array([[2], [100], [1e-5], [1]])])
def test_nan_or_a_missing_option_is_the_default(options):
    assert (fcm(SQUARE, 3, options)[2] == fcm(SQUARE, 3)[2]).all()


def test_each_fcm_option_acts(capsys):
    assert len(fcm(SQUARE, 3, [nan, 60, 0, 0])[2]) == 60
    falls = -np.diff(fcm(SQUARE, 3, [nan, nan, 0.01, 0])[2])
    assert falls[-1] < 0.01 <= falls[:-1].min()
    assert fcm(SQUARE, 3, [1.0001, nan, nan, 0])[1].max(axis=0).mean() > 0.999
    assert capsys.readouterr().out == ""


def test_fcm_seeds_and_offsets():
    center, U, _ = fcm(SQUARE, 3, random_state=1)
    assert (fcm(SQUARE, 3, random_state=1)[0] == center).all()
    assert (fcm(SQUARE, 3, random_state=2)[0] != center).any()
    assert fcm(SQUARE + 1e9, 3, random_state=1)[1] == pytest.approx(U, abs=1e-5)
    assert fcm([0, 0, 5, 5], 2)[1].max(axis=0).tolist() == [1, 1, 1, 1]


def test_fcm_warns_of_collapse():
    with pytest.warns(UserWarning, match="merged.*smaller m"):
        fcm(make_blobs(300, 50, centers=10, random_state=0)[0], 10)


@pytest.mark.parametrize("n", [100, 20_000])
@pytest.mark.parametrize("unit", [1, 1e-3])
def test_fcm_does_not_quit_early_on_small_numbers_or_many_rows(unit, n):
    X, y = make_blobs(n, centers=[[0, 0], [20, 0], [0, 20]], random_state=0)
    for seed in range(10):
        U = fcm(X * unit / 20, 3, random_state=seed)[1]
        assert adjusted_rand_score(y, U.argmax(axis=0)) == 1


def test_example_6_7():
    assert [len(subclust(SQUARE, radius)[0]) for radius in (0.3, 0.5)] == [12, 6]


def test_subclust_passes_every_argument_on(capsys):
    bounds = [[-1, 0], [1, 2]]
    C, S = subclust(SQUARE, [0.2, 0.3], bounds, [2.0, 0.8, nan, 1])
    model = SubtractiveClustering([0.2, 0.3], bounds, squash=2, accept=0.8).fit(SQUARE)
    assert (model.cluster_centers_ == C).all()
    assert S.tolist() == pytest.approx([0.4 / 8**0.5, 0.6 / 8**0.5])
    assert capsys.readouterr().out.count("Found cluster") == len(C)
    assert (subclust(SQUARE, 0.5, [], [])[0] == subclust(SQUARE, 0.5)[0]).all()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (fcm, [SQUARE, 3, [1]], "above 1"),
        (fcm, [SQUARE, 3, [2, 0]], "second in options"),
        (fcm, [SQUARE, 3, [2] * 5], "at most 4"),
        (fcm, [SQUARE, 3, "fast"], "must be the numbers"),
        (fcm, [[0, 0, 5, 5], 5], "distinct points"),
        (fcm, [[[0, 1], [2, "x"]], 2], "row 2, column 2"),
        (fcm, [SQUARE.T, 3], "transposed"),
        (fcm, [range(10**10), 3], "limit"),
        (subclust, [pd.DataFrame({"a": [1, nan]}), 0.5], "row 2, column 'a'"),
        (subclust, [np.broadcast_to(0, 10**9), 0.5], "limit"),
    ],
)
@pytest.mark.filterwarnings("ignore:X has 2 rows")
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.filterwarnings("error")
def test_fcm_reaches_its_last_iteration_without_a_warning():
    assert len(fcm(SQUARE, 3, [nan, 10, nan, 0])[2]) == 10


def test_subclust_takes_the_current_names_of_its_arguments():
    X = np.random.default_rng(0).random((40, 2))
    bounds, options = [[-1, -1], [2, 2]], [2, 0.6, 0.3, 0]
    usual = subclust(X, 0.15, DataScale="auto")[0]
    assert np.array_equal(usual, subclust(X, 0.15)[0])
    named = subclust(X, 0.15, DataScale=bounds, Options=options)[0]
    assert np.array_equal(named, subclust(X, 0.15, bounds, options)[0])
    assert len(named) != len(usual)
