"""The names that the library makes up for terms are in the language in use."""

import numpy as np
import pytest

import fuzzylab as fl

X = np.random.default_rng(0).uniform(size=(60, 2))
Y = np.sin(6 * X[:, 0]) + X[:, 1]
SYSTEMS = {
    "one and two terms": lambda: fl.grid_system(X, Y, [1, 2]),
    "five and six terms": lambda: fl.grid_system(X, Y, [5, 6]),
    "trained grid": lambda: fl.ANFIS([3, 4], epochs=1).fit(X, Y).system_,
    "clusters": lambda: fl.cluster_system(X, Y, fl.FuzzyCMeans(3)),
    "regressor": lambda: fl.SugenoRegressor(max_rules=2).fit(X, Y).system_,
}


@pytest.mark.parametrize("make", SYSTEMS.values(), ids=SYSTEMS)
def test_chinese_terms_give_the_same_numbers_and_read_back_in_either_language(make, tmp_path):
    fl.set_language("en")
    english = make()
    fl.set_language("zh")
    system = make()
    names = [term.name for each in (*system.inputs, *system.outputs) for term in each.terms]
    assert not any(letter.isascii() and letter.isalpha() for letter in "".join(names))
    np.testing.assert_array_equal(system.evaluate(X), english.evaluate(X))

    printed, code = list(map(str, system.rules)), system.to_code()
    fl.write_fis(system, tmp_path / "a.fis")
    for language in ("zh", "en"):
        fl.set_language(language)
        assert system.replace(rules=printed) == system
        assert fl.read_fis(tmp_path / "a.fis") == system
        exec(code, made := {"fl": fl})
        assert made["system"] == system
