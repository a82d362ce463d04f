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
