import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylab as fl
from fuzzylab.inference.rules import Rule


@pytest.mark.parametrize(
    "sentence",
    [
        "if service is not poor and food is rancid then tip is not cheap (weight 0.5)",
        "IF food IS rancid AND service IS NOT poor, THEN tip IS NOT cheap (0.5).",
        "If (service is not poor) and (food is rancid) then (tip is not cheap) (.5)",
        'if "service" is not #1 and food is "rancid" then tip is not cheap (weight 5e-1)',
    ],
)
def test_ways_to_write_one_rule(tipper, sentence):
    assert tipper.replace(rules=[sentence]).rules == (Rule((-1, 1), (-1,), 0.5),)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("if service is god then tip is cheap", "Rule 1.*term 'god'. Did you mean 'good'"),
        ("if servise is good then tip is cheap", "Did you mean 'service'"),
        ("if tip is cheap then service is good", "Unknown input 'tip'"),
        ("if service is good and food is rancid or food is delicious then tip is cheap", "mixes"),
        ("if service is good or service is poor then tip is cheap", "twice"),
        ("if service is good then tip is cheap (2)", "weight"),
        ("if service good then tip is cheap", "variable is term"),
        ("if service is not then tip is cheap", "Unknown service term"),
        ("service is good", "starts with 'if'"),
        (Rule((4, 0), (1,)), "term 4 of 'service', which has 3"),
        (Rule((1.2, 0), (1,)), "Hedges"),
        (Rule((0, 0), (1,)), "every input"),
        (Rule((1,), (1,)), "1 term numbers for 2 inputs"),
        ([1, 1, 1], "a sentence or a Rule"),
    ],
)
def test_mistakes_are_pointed_out(tipper, rule, message):
    with pytest.raises(ValueError, match=message):
        tipper.replace(rules=[rule])


WORDS = ["not", "a", "is", "and", "then", "#2", "(1)", '"', "\\", "冷", "x.", ",", ""]
NAMES = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join) | st.text(max_size=4)


@given(st.lists(NAMES, min_size=3, max_size=3), st.lists(NAMES, min_size=1, max_size=4))
def test_printed_rules_read_back_whatever_the_names(variables, names):
    terms = [fl.Term(name, "triangle", (0, 1, 2)) for name in [*names, "a", "not a"]]
    *inputs, output = (fl.Variable(name, (0, 2), terms) for name in variables)
    numbers = [k for k in range(-len(terms), len(terms) + 1) if k]
    system = fl.FuzzySystem(inputs, output, [Rule((k, -k), (k,), 1, "or") for k in numbers])
    assert system.replace(rules=map(str, system.rules)) == system
