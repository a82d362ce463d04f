"""The headings of a study's workbook in the language in use. A user's own labels stay as typed."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from fuzzylab._validation import get_language, tr

#: The sheets whose columns are all named by fuzzylab, never after a user's factors or levels.
_OWN_COLUMNS = ("levels", "classes", "verdicts", "worst factor")
#: The headings that fuzzylab gives to weights and to a single result. Other tables on the same
#: sheets are headed by a user's factors or levels.
_OWN_HEADINGS = (["weight"], ["entropy", "weight"], ["group", "weight"], ["membership"])


def workbook_sheets(
    settings: Mapping[str, Any], tables: Mapping[str, pd.DataFrame]
) -> dict[str, pd.DataFrame]:
    """The settings and then the tables, by the names that their sheets show."""
    headings = _headings()
    first = pd.Series(settings, name=tr("value"), dtype=object).rename(index=headings)
    sheets = {tr("settings"): first.rename_axis(tr("setting")).to_frame()}
    # In English one word names both the sheet of the classes and their number.
    titles = headings | {"classes": tr("classes (sheet)").removesuffix(" (sheet)")}
    for name, table in tables.items():
        own = name in _OWN_COLUMNS or list(table) in _OWN_HEADINGS
        sheets[titles.get(name, name)] = table.rename(columns=headings) if own else table
    return sheets


def describe_option(option: str) -> str:
    """An option's value as the settings show it. In Chinese its name comes first.

    The names of scalings, similarities and operators are those in the explorers' lists.
    """
    if get_language() == "en":
        return option
    weightings = {
        "given": tr("given by the user"),
        "sliders": tr("given by the user"),
        "entropy": tr("entropy weights"),
        "exceedance": tr("exceedance weights"),
    }
    name = weightings.get(option) or tr(option)
    return name if option in ("given", "sliders", name) else f"{name}（{option}）"


def _headings() -> dict[str, str]:
    return {
        # Sheets
        "data": tr("data"),
        "scaled": tr("scaled"),
        "similarity": tr("similarity"),
        "closure": tr("closure"),
        "levels": tr("levels"),
        "classes at every level": tr("classes at every level"),
        "cut matrix": tr("cut matrix"),
        "measurements": tr("measurements"),
        "limits": tr("limits"),
        "memberships": tr("memberships"),
        "weights": tr("weights"),
        "groups": tr("groups"),
        "result": tr("result"),
        "verdicts": tr("verdicts"),
        "worst factor": tr("worst factor"),
        "entropy scaled": tr("entropy scaled"),
        "entropy proportions": tr("entropy proportions"),
        "entropy weights": tr("entropy weights"),
        # Settings
        "method": tr("method"),
        "objects": tr("objects"),
        "scaling": tr("scaling"),
        "classes": tr("classes"),
        "samples": tr("samples"),
        "operator": tr("operator"),
        "B is divided by its sum": tr("B is divided by its sum"),
        "sample in the figures": tr("sample in the figures"),
        "scaling for entropy": tr("scaling for entropy"),
        "fuzzylab version": tr("fuzzylab version"),
        # Columns
        "class": tr("class"),
        "critical F": tr("critical F"),
        "verdict": tr("verdict"),
        "tie": tr("tie"),
        "membership": tr("membership"),
        "factor": tr("factor"),
        "group": tr("group"),
        "weight": tr("weight"),
        "entropy": tr("entropy"),
    }
