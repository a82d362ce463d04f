"""Rules may be written in Chinese, and are printed in the language in use."""

import pytest

import fuzzylab as fl
from fuzzylab.matlab import showrule

TERMS = ["NB", "ZO", "PS"]
SYSTEM = fl.FuzzySystem(
    [fl.Variable("e", (-1, 1), TERMS), fl.Variable("行为", (-1, 1), ["或许", "是", "very 好"])],
    fl.Variable("u", (-1, 1), TERMS),
)


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("如果 e 是 NB 且 行为 是 或许 则 u 是 PS", "if e is NB and 行为 is 或许 then u is PS"),
        ("如果e是NB且行为是或许，那么u为PS。", "if e is NB and 行为 is 或许 then u is PS"),
        (
            '若e不是ZO或行为是"是"则u是NB（权重0.5）',
            'if e is not ZO or 行为 is "是" then u is NB (0.5)',
        ),
        ("如果 行为 是 very 好 则 u 不是 ZO", "if 行为 is very 好 then u is not ZO"),
    ],
)
def test_a_chinese_rule_means_the_english_one_and_reads_back(chinese, english):
    (expected,) = SYSTEM.add_rules(english).rules
    assert str(expected).startswith("if ")
    assert list(SYSTEM.add_rules(chinese).rules) == [expected]
    fl.set_language("zh")
    system = SYSTEM.add_rules(english)
    printed = str(system.rules[0])
    assert printed.startswith("如果 ") and " 则 " in printed
    assert list(SYSTEM.add_rules(printed).rules) == [expected]
    assert str(showrule(system)).startswith("1. If (")  # as MATLAB prints it


def test_an_unknown_term_is_named():
    with pytest.raises(ValueError, match="'NM'"):
        SYSTEM.add_rules("如果e是NM则u是PS")


CONTROLLER = fl.FuzzySystem(
    [fl.Variable("e", (-1, 1), TERMS), fl.Variable("ec", (-1, 1), TERMS)],
    fl.Variable("u", (-1, 1), TERMS),
)


@pytest.mark.parametrize(
    "typed",
    [
        "如果e是NB，并且ec是PS，那么u为ZO；",
        "如果（e是NB）且（ec是PS）则（u是ZO）（1）",
        "如果　ｅ　是　ＮＢ　而且　ec　是　PS　则　u　是　ZO",
        "若e=NB且ec＝PS，则u = ZO;",
        "假如e等于NB和ec等于PS，那么u等于ZO（权重：1）。",
        "如果e是“NB”与ec是“PS”，则u是“ZO”",
        "1、如果e是NB且ec是PS则u是ZO",
        "1.如果e是NB且ec是PS则u是ZO",
        "（12）若e为NB且ec为PS则u为ZO",
        "规则3：如果e是NB且ec是PS则u是ZO",
        "R3: 如果 e is NB and ec is PS 那么 u is ZO",
        "IF e=NB AND ec = PS THEN u=ZO",
    ],
)
def test_a_rule_is_read_as_people_type_it(typed):
    assert CONTROLLER.add_rules(typed).rules == (fl.Rule((1, 3), (2,)),)


def test_a_name_keeps_its_keywords_and_its_full_width_letters():
    heat = fl.Variable("温度（℃）", (0, 40), ["温和", "和", "Ａ=1"])
    system = fl.FuzzySystem(heat, fl.Variable("饱和度", (0, 1), ["低", "高"]))
    for k, term in enumerate(["温和", "“和”", "Ａ=1"], 1):
        typed = f"如果温度（℃）是{term}，则饱和度是高"
        assert system.add_rules(typed).rules == (fl.Rule((k,), (2,)),)


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("如果e是NB，ec是PS，则u是ZO", "Join its parts with 'and' or 'or'"),
        ("如果e NB则u是ZO", "'variable is term'"),
        ("如果e是NB且ec是PS或e是ZO则u是ZO", "Write one rule for each side"),
        ("if e != NB then u = ZO", "'e !'"),
        ("if e >= NB then u = ZO", "'e >'"),
    ],
)
def test_an_unclear_rule_is_refused(typed, remedy):
    with pytest.raises(ValueError, match=remedy):
        CONTROLLER.add_rules(typed)


def test_the_word_for_is_may_be_left_out():
    service = fl.Variable("服务", (0, 10), ["差", "不好", "好"])
    food = fl.Variable("食物", (0, 10), ["难吃", "美味"])
    system = fl.FuzzySystem([service, food], fl.Variable("小费", (0, 30), ["少", "多"]))
    typed = ["如果服务差或食物难吃，那么小费少", "若 服务 不好 且 食物 不美味 则 小费 多"]
    assert system.add_rules(typed).rules == (fl.Rule((1, 1), (1,), 1, "or"), fl.Rule((2, -2), (2,)))
    with pytest.raises(ValueError, match="服务很差"):
        system.add_rules("如果服务很差，那么小费少")


def test_a_clause_with_two_readings_is_refused():
    inputs = [fl.Variable("水", (0, 1), ["温高"]), fl.Variable("水温", (0, 1), ["高"])]
    with pytest.raises(ValueError, match="'variable is term'"):
        fl.FuzzySystem(inputs, fl.Variable("阀", (0, 1), ["开"]), "如果水温高则阀开")
