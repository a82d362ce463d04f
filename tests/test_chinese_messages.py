"""Messages in Chinese: no English arrives through a placeholder, a library or the system."""

import errno
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError

import fuzzylab as fl
from fuzzylab._validation import files, join_list, join_sentences, tr

X = pd.DataFrame(np.random.default_rng(0).random((8, 2)), list("甲乙丙丁戊己庚辛"), ["铜", "锌"])
Y = X.sum(axis=1)
OTHER = X.rename(columns={"锌": "镉"})
CSV = "地点,铜,锌\n甲,1,2\n乙,3,4\n".encode()
SERVICE, TIP = (
    fl.Variable("服务", (0, 10), ["差", "好"]),
    fl.Variable("小费", (0, 30), ["少", "多"]),
)


@pytest.fixture(autouse=True)
def chinese(language, tmp_path, monkeypatch):
    fl.set_language("zh")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "夹.csv").mkdir()


def system(rule="如果 服务 是 差 则 小费 是 少"):
    return fl.FuzzySystem(SERVICE, TIP, rule)


def fitted():
    return fl.ANFIS(epochs=1).fit(X, Y)


MISTAKES = {
    "term": lambda: system("如果 服务 是 棒 则 小费 是 少"),
    "input": lambda: system("如果 态度 是 好 则 小费 是 少"),
    "output": lambda: system("如果 服务 是 好 则 价格 是 少"),
    "rule weight": lambda: system("如果 服务 是 好 则 小费 是 少 (权重 2)"),
    "variable": lambda: system().remove_variable("菜"),
    "shape": lambda: fl.Term("中", "三角形", (1, 2, 3)),
    "column": lambda: fl.read_table(CSV, columns=["镉"]),
    "names": lambda: fl.read_table(CSV, names="镉"),
    "cell": lambda: fl.read_table(CSV + "丙,5,未检出\n".encode()),
    "labels": lambda: fitted().predict(OTHER),
    "labels of a study": lambda: fl.save_clustering_study(
        fl.EquivalenceClustering().fit(X), "研究", X=OTHER
    ),
    "text in y": lambda: fitted().score(X, ["优"] * 8),
    "NaN in y": lambda: fitted().score(X, Y * np.nan),
    "short y": lambda: fitted().score(X, [1, 2]),
    "no model": lambda: fl.plots.dendrogram(X),
    "a system for a variable": lambda: fl.plots.terms(system()),
    "no .fis file": lambda: fl.read_fis("没有"),
    "a folder as a .fis file": lambda: fl.read_fis("夹.csv"),
    "a .fis file over a folder": lambda: fl.write_fis(system(), "夹.csv"),
    "a table over a folder": lambda: fl.write_table(X, "夹.csv"),
}
PYTHON_NAMES = {"fit", "to_numpy", "columns", "NaN", "Excel", "DataFrame", "system", "inputs"}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_explained_in_chinese(name, tmp_path):
    with pytest.raises((ValueError, OSError)) as error:
        MISTAKES[name]()
    message = str(error.value).replace(str(tmp_path), "").replace(".csv", "")
    assert set(re.findall(r"[A-Za-z_]{2,}", message.split("可选的有")[0])) <= PYTHON_NAMES
    assert message.endswith("。")
    assert "。 " not in message


@pytest.mark.parametrize("model", [fl.FuzzyCMeans, fl.SubtractiveClustering, fl.ANFIS])
def test_a_model_that_is_not_fitted_says_so_in_chinese(model):
    with pytest.raises(NotFittedError, match="还没有拟合"):
        model().predict(X)


@pytest.mark.parametrize("use", [fl.FuzzyCMeans(2).fit, fl.scale])
def test_the_advice_for_a_series_works(use):
    with pytest.raises(ValueError, match=r"\.to_frame\(\)"):
        use(X["铜"])
    use(X["铜"].to_frame())


def test_a_missing_fis_file_keeps_its_kind_of_error():
    with pytest.raises(FileNotFoundError):
        fl.read_fis("没有.fis")


def test_a_negated_cell_of_a_rule_table_is_chinese_and_reads_back():
    inputs = [SERVICE, fl.Variable("食物", (0, 10), ["差", "好"])]
    tipper = fl.FuzzySystem(inputs, TIP, "如果 服务 是 差 且 食物 是 好 则 小费 不是 多 (权重 0.5)")
    table = tipper.rule_table()
    assert table.loc["差", "好"] == "非 多 (0.5)"
    assert tipper.with_rule_table(table) == tipper


def test_a_rare_reason_of_the_system_is_kept():
    assert files.reason_for(OSError(errno.ENOSPC, "No space left on device")) == "磁盘已满"
    assert files.reason_for(OSError(errno.EIO, "Input/output error")) == "Input/output error"


def test_sentences_and_lists_are_joined_as_chinese_writes_them():
    assert join_sentences(["<b>一。</b>", "", "二？", "三。"]) == "<b>一。</b>二？三。"
    assert join_sentences(["**一。**", "二。"]) == "**一。** 二。"  # Markdown needs this space
    assert join_list(["低", "高"]) == "低、高"


@pytest.mark.parametrize(
    ("name", "expected"),
    [("车重", "如果车重是"), ("x1", "如果 x1 是"), ("铅 Pb", "如果铅 Pb 是")],
)
def test_only_a_name_in_latin_letters_is_set_off_by_spaces(name, expected):
    assert tr("if {name} is", name=name) == expected


@pytest.mark.parametrize("weights", ["entropy", "exceedance", "equal", [0.5, 0.5]])
def test_the_settings_of_an_evaluation_are_chinese(weights, monkeypatch):
    monkeypatch.setattr("fuzzylab.studies.saving.FIGURE_FORMATS", ())
    study = fl.save_evaluation_study(X, [[0.1, 0.9]] * 2, weights, "研究")
    settings = pd.read_excel(study / "tables.xlsx", index_col=0, engine="openpyxl")["值"]
    assert re.match(r"[\u4e00-\u9fff]", settings["权重"])
    assert re.fullmatch(r"[\u4e00-\u9fff].*（weighted_sum）", settings["合成算子"])


def test_the_headings_of_grouped_weights_are_chinese(monkeypatch):
    monkeypatch.setattr("fuzzylab.studies.saving.FIGURE_FORMATS", ())
    weights = {"甲组": (0.5, {"铜": 1}), "乙组": (0.5, {"锌": 1})}
    study = fl.save_evaluation_study(X, [[0.1, 0.9]] * 2, weights, "研究")
    sheet = pd.read_excel(study / "tables.xlsx", "权重", index_col=0, engine="openpyxl")
    assert list(sheet) == ["组", "权重"]


def test_the_explorers_name_every_option_that_a_study_may_show():
    from fuzzylab.relations.evaluation import OPERATORS
    from fuzzylab.relations.scaling import SCALINGS
    from fuzzylab.relations.similarity import SIMILARITIES
    from fuzzylab.studies.headings import describe_option

    for option in (*OPERATORS, *SCALINGS, *SIMILARITIES):
        assert describe_option(option).endswith(f"（{option}）")
