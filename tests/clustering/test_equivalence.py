import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.sparse.csgraph import connected_components
from sklearn.metrics import calinski_harabasz_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator

import fuzzylab as fl


def test_the_pollution_case():
    model = fl.EquivalenceClustering().fit(fl.data.pollution())
    assert_allclose(model.levels_, [1, 0.658929, 0.653274, 0.571605, 0.495516], atol=5e-7)
    assert model.labels_at(0.65).tolist() == [0, 0, 1, 0, 2]
    assert model.closure_.loc["x2", "x3"] == model.levels_[3]
    assert len(model.classes_at(0.66)) == 5
    assert "0.658929 rounds to 0.66" in repr(model.classes_at(0.66))
    assert not any(model.classes_at(level).note for level in [0.6, 0.7, *model.levels_])


@pytest.mark.parametrize("seed", range(4))
def test_every_cut_is_the_connected_parts_of_r_and_f_matches_scikit_learn(seed):
    X = np.random.default_rng(seed).integers(1, 6, (30, 3))  # many ties and some duplicates
    model = fl.EquivalenceClustering("min_max", "hamming").fit(X)
    assert_allclose(model.levels_, fl.levels(model.closure_))
    for level, count, F, critical in model.summary().itertuples(index=False):
        parts, labels = connected_components(fl.lambda_cut(model.similarity_, level))
        assert parts == count
        assert_array_equal(model.labels_at(level), labels)
        if 1 < count < len(np.unique(X, axis=0)):
            assert pytest.approx(calinski_harabasz_score(model.scaled_, labels)) == F
            assert stats.f.sf(critical, count - 1, 30 - count) == pytest.approx(0.05)
        else:
            assert np.isnan(F)


def test_the_default_cut_finds_clear_groups_far_from_the_origin():
    rng = np.random.default_rng(0)
    truth = np.repeat([0, 1, 2], 20)
    X = 1e9 + np.eye(3)[truth] * 20 + rng.normal(size=(60, 3))
    assert_array_equal(
        make_pipeline(MinMaxScaler(), fl.EquivalenceClustering("none", "euclidean")).fit_predict(X),
        truth,
    )
    assert_array_equal(fl.EquivalenceClustering("z_score", "euclidean").fit_predict(X), truth)


def test_a_table_that_looks_transposed_gets_a_hint():
    with pytest.warns(UserWarning, match="transposed"):
        fl.EquivalenceClustering().fit(fl.data.meuse().T)


def test_headings_may_mix_words_and_numbers():
    table = pd.DataFrame([[1, 2], [1, 2], [9, 9]], columns=["area", 2020])
    assert fl.EquivalenceClustering().fit(table).scaled_[2020].max() == 1


def test_tied_links_skip_a_count():
    model = fl.EquivalenceClustering("none", "hamming", n_clusters=2).fit([[0], [1], [2]])
    assert model.labels_.tolist() == [0, 0, 0]


def test_it_is_a_scikit_learn_estimator():
    check_estimator(fl.EquivalenceClustering("z_score", "euclidean"), on_skip=None)
    why = "this check ignores the tag which says that max scaling takes no negative data"
    check_estimator(
        fl.EquivalenceClustering(), expected_failed_checks={"check_clustering": why}, on_skip=None
    )


@pytest.mark.parametrize(
    ("options", "X", "words"),
    [
        ({}, pd.DataFrame({"zinc": [1, "<0.01"]}, ["a", "b"]), "'<0.01' in row 'b', column 'zinc'"),
        ({}, [[1, 2], [np.nan, 3]], "NaN in row 2, column 1"),
        ({}, [[1e308], [1]], "Change its units"),
        ({"scaling": "zscore"}, [[1]], "Did you mean 'z_score'"),
        ({"scaling": "z_score"}, [[1], [2]], "scaling 'z_score' gives negative values"),
        ({"n_clusters": 3}, [[1], [2]], "from 1 to 2"),
        ({"n_clusters": 1, "level": 0.5}, [[1]], "only one"),
        ({"similarity": "precomputed"}, [[0, 0.4], [0.4, 0]], "use 1 − R"),
    ],
)
def test_bad_input_is_explained(options, X, words):
    with pytest.raises(ValueError, match=words):
        fl.EquivalenceClustering(**options).fit(X)


def test_the_similarity_may_be_a_function_of_two_rows():
    def overlap(a, b):
        return np.minimum(a, b).sum() / np.maximum(a, b).sum()

    X = fl.data.pollution()
    own = fl.EquivalenceClustering(similarity=overlap).fit(X)
    assert_allclose(own.closure_, fl.EquivalenceClustering().fit(X).closure_)


def test_normal_closeness_groups_rows_by_their_mean_and_deviation():
    X = [[1, 2, 3], [3, 2, 1], [11, 12, 13]]
    model = fl.EquivalenceClustering("none", "normal_closeness").fit(X)
    assert model.labels_at(1).tolist() == [0, 0, 1]


def test_a_refused_fit_leaves_the_earlier_one_whole():
    model = fl.EquivalenceClustering(n_clusters=3).fit(fl.data.pollution())
    with pytest.raises(ValueError, match="n_clusters"):
        model.fit([[1], [2]])
    assert len(model.classes_at(0.65)) == 3
