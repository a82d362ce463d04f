"""A ported `fis.AndMethod = "prod"` must not be accepted and then ignored."""

import copy
import pickle

import numpy as np
import pytest

from fuzzylab.matlab import anfis, mamfis

FIS = mamfis(NumInputs=1, NumOutputs=1)


@pytest.mark.parametrize("name", ["AndMethod", "and_method", "Name", "name"])
@pytest.mark.parametrize("part", [FIS, FIS.inputs[0], FIS.inputs[0][0], FIS.rules[0]])
def test_an_assignment_is_refused_with_the_remedy(part, name):
    with pytest.raises(AttributeError, match=f"{name} cannot be set.*replace.*setfis"):
        setattr(part, name, "prod")
    assert copy.deepcopy(part) == pickle.loads(pickle.dumps(part)) == part


def test_the_results_of_anfis_refuse_an_assignment_too():
    x = np.linspace(0, 1, 20)
    fis = anfis(np.column_stack([x, x**2]), 2, [2], [0, 0, 0, 0])
    with pytest.raises(AttributeError, match="setfis"):
        fis.AndMethod = "min"


@pytest.mark.parametrize("name", ["Inputs", "input", "defuzzMethod", "Rules"])
def test_a_matlab_property_names_getfis(name):
    with pytest.raises(AttributeError, match=r"inputs, outputs.*getfis.*setfis"):
        getattr(FIS, name)


def test_any_other_attribute_gets_the_usual_error():
    with pytest.raises(AttributeError, match="object has no attribute 'evalute'"):
        _ = FIS.evalute
