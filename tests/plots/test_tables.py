import numpy as np
import pandas as pd

import fuzzylab as fl


def test_labels_and_cells_stay_text():
    html = fl.show({"<i>": pd.DataFrame([["<u>"]], ["<s>"], ["$a$"])})._repr_html_()
    assert not any(markup in html for markup in ["<i>", "<u>", "<s>", "$a$"])
    assert "&lt;s&gt;" in html


def test_a_large_matrix_shows_a_corner_and_says_so():
    shown = fl.show(np.zeros((2000, 2000)))
    assert "a corner of 2,000 × 2,000" in repr(shown)
    assert shown._repr_html_().count("<td") == 30 * 16


def test_only_grades_are_shaded():
    assert "rgba" in fl.show([[0.5, 1]])._repr_html_()
    assert "rgba" not in fl.show([[0.5, 2]])._repr_html_()


def test_a_partition_and_a_dict_of_grades_are_tables():
    classes = fl.EquivalenceClustering().fit(fl.data.pollution()).classes_at(0.6)
    assert "<td>{x1, x2, x4}</td>" in fl.show(classes)._repr_html_()
    assert repr(fl.show({"warm": 0.5, "cool": 0.25})).split() == ["warm", "cool", "0.50", "0.25"]
