import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl


def test_labels_and_cells_stay_text():
    html = fl.show({"<i>": pd.DataFrame([["<u>"]], ["<s>"], ["$a$"])})._repr_html_()
    assert not any(markup in html for markup in ["<i>", "<u>", "<s>", "$a$"])
    assert "&lt;s&gt;" in html


def test_a_large_matrix_shows_a_corner_and_says_so():
    shown = fl.show(np.zeros((2000, 2000)))
    assert "a corner of 2,000 × 2,000" in repr(shown)
    assert shown._repr_html_().count("<td") == 30 * 16


def test_only_membership_degrees_are_shaded():
    assert "rgba" in fl.show([[0.5, 1]])._repr_html_()
    assert "rgba" not in fl.show([[0.5, 2]])._repr_html_()


def test_a_partition_and_a_dict_of_degrees_are_tables():
    classes = fl.EquivalenceClustering().fit(fl.data.pollution()).classes_at(0.6)
    assert "<td>{x1, x2, x4}</td>" in fl.show(classes)._repr_html_()
    assert repr(fl.show({"warm": 0.5, "cool": 0.25})).split() == ["warm", "cool", "0.50", "0.25"]


def test_close_degrees_get_enough_digits_unless_the_caller_chooses():
    close = [0.9951, 0.9953, 0.9954, 1]
    assert repr(fl.show(close)).split()[4:] == ["0.9951", "0.9953", "0.9954", "1.0000"]
    assert repr(fl.show(close, 1)).split()[4:] == ["1.0"] * 4


def test_each_level_of_a_summary_gives_its_own_classes():
    model = fl.EquivalenceClustering().fit(100 + np.random.default_rng(0).random((12, 5)))
    rows = [line.split() for line in repr(fl.show(model.summary())).splitlines()[1:]]
    assert [len(model.classes_at(float(row[1]))) for row in rows] == list(range(12, 0, -1))


def test_unnamed_rows_and_columns_count_from_one():
    assert repr(fl.show(pd.DataFrame([[7]]))).split() == ["1", "1", "7"]


def test_latex_has_the_whole_table_and_no_command_from_the_user():
    table = pd.DataFrame({r"\input{x} 5%": -0.5, "a_b&#$^~": "北京"}, ["[1]", *range(19)])
    lines = fl.show({"λ <50%": table}).to_latex().splitlines()
    assert lines[2] == r"\caption{$\lambda$ \textless{}50\%}"
    assert lines[5] == (
        r" & \textbackslash{}input\{x\} 5\% & a\_b\&\#\$\textasciicircum{}\textasciitilde{} \\"
    )
    assert lines[7] == r"{[}1] & $-$0.50 & 北京 \\"
    assert sum("北京" in line for line in lines) == 20


def test_a_large_latex_table_is_cut_into_parts_that_keep_every_cell():
    table = pd.DataFrame(np.arange(1000, 2400).reshape(70, 20)).rename(index="site {}".format)
    parts = fl.show({"Large": table}).to_latex().split(r"\begin{tabular}")[1:]
    rows = [re.findall(r"(?m)^site \d+ & (.*) \\\\$", part) for part in parts]
    assert max(map(len, rows)) == 30
    cells = [int(cell) for part in rows for row in part for cell in row.split(" & ")]
    assert sorted(cells) == list(range(1000, 2400))


def test_labels_with_two_levels_are_written_as_words():
    table = pd.DataFrame({"I": [0.5]}, pd.MultiIndex.from_tuples([("bridge", "COD")]))
    assert "bridge, COD" in repr(fl.show(table))


@pytest.mark.parametrize("program", ["pdflatex", "xelatex"])
def test_latex_compiles_and_stays_on_the_page(program, tmp_path):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    labels = [r"\input{x} 5%", "[a_b&#$^~]", '*"<|>`', "NO₃⁻ µg/L ℃ ‰", "Ⅲ γ Δ Α", "A′ Rᵀ xᵢⱼ ≠ ∞"]
    tables = {
        "Labels & signs": pd.DataFrame({"λ": -0.5}, labels),
        "Long": fl.data.meuse(),
        "Long cells": pd.DataFrame({"members": [", ".join(map(str, range(500)))]}),
    }
    text = (
        rf"\documentclass{{article}}\begin{{document}}{fl.show(tables).to_latex()}\end{{document}}"
    )
    (tmp_path / "paper.tex").write_text(text, encoding="utf-8")
    command = [program, "-interaction=nonstopmode", "paper.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    log = (tmp_path / "paper.log").read_text(errors="replace")
    assert not re.findall("Overfull.*|Missing character.*|Float too large.*", log)


def test_classes_of_unnamed_rows_are_counted_from_one_as_in_the_dendrogram():
    X = pd.DataFrame([[10, 9], [9, 10], [2, 1]])
    for table, members in ((X, "{1, 2}"), (X.set_axis([7, 0, 5]), "{7, 0}")):
        assert members in repr(fl.show(fl.EquivalenceClustering().fit(table).classes_at(0.8)))
