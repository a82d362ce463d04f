"""The data sets of the course. Each call returns a fresh copy, so change it freely."""

from collections.abc import Callable
from importlib.resources import files

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fuzzylab._validation import LANGUAGES, check_integer, check_option, tr_into

#: The latest time that `mackey_glass` computes.
MAX_TIME = 1_000_000
#: The words in each table, in a given language. A table's words are translated together, because
#: the same word means something else in other places: a car's "weight" is not a factor's.
_WORDS: dict[str, Callable[[str], str]] = {
    "pollution": lambda language: tr_into(language, "region, air, water, soil, crops"),
    "meuse": lambda language: tr_into(
        language, "site, cadmium, copper, lead, zinc, elevation, distance, flooding"
    ),
    "doubs": lambda language: tr_into(language, "site, oxygen, ammonia, phosphate"),
    "water_limits": lambda language: tr_into(
        language, "factor, oxygen, permanganate, ammonia, phosphorus"
    ),
    "commuters": lambda language: tr_into(
        language,
        "zone, split, train, check, population, dwellings, vehicles, income, employment, trips",
    ),
    "auto_mpg": lambda language: tr_into(
        language, "car, cylinders, displacement, horsepower, weight, acceleration, year, origin"
    ),
    "iris": lambda language: tr_into(
        language,
        "flower, sepal_length, sepal_width, petal_length, petal_width, "
        "species, setosa, versicolor, virginica",
    ),
}


def pollution(language: str = "en") -> pd.DataFrame:
    """Excess pollutant in the air, water, soil and crops of five regions.

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        The language of the names in the table. `set_language` does not change it.

    Returns
    -------
    DataFrame
        The regions x1 to x5, with the columns `air`, `water`, `soil` and `crops`.

    Notes
    -----
    This is a worked example from Chinese notes on fuzzy mathematics for modelling contests, which
    state no licence for its twenty figures. Lesson 04 uses it.

    Examples
    --------
    >>> pollution().loc["x1"].to_dict()
    {'air': 70, 'water': 10, 'soil': 6, 'crops': 2}
    >>> list(pollution(language="zh"))
    ['空气', '水', '土壤', '作物']
    """
    table = pd.DataFrame(
        [[70, 10, 6, 2], [50, 0, 6, 4], [100, 6, 4, 6], [40, 5, 7, 3], [10, 1, 2, 4]],
        index=pd.Index(["x1", "x2", "x3", "x4", "x5"], name="region"),
        columns=["air", "water", "soil", "crops"],
    )
    return _translated(table, "pollution", language)


def meuse(language: str = "en") -> pd.DataFrame:
    """Heavy metals in the topsoil at 155 sites on a flood plain of the Meuse, in the Netherlands.

    Lessons 04, 05 and 12 use these data.

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        The language of the names in the table. `set_language` does not change it.

    Returns
    -------
    DataFrame
        One row for each site. `x` and `y` are map coordinates in metres. `cadmium`, `copper`,
        `lead` and `zinc` are in mg/kg. `elevation` and `distance` (to the river) are in metres.
        `flooding` is a class from 1, flooded most often, to 3.

    Notes
    -----
    The data come from the R package sp, by way of scikit-gstat, under GPL-3.0. Cite Pebesma and
    Bivand (2005), "Classes and methods for spatial data in R", R News 5(2), and Bivand, Pebesma
    and Gomez-Rubio (2013), Applied Spatial Data Analysis with R.

    Examples
    --------
    >>> meuse().loc[1, ["lead", "zinc"]].tolist()
    [299, 1022]
    """
    return _translated(_bundled("meuse.csv"), "meuse", language)


def doubs(language: str = "en") -> pd.DataFrame:
    """Water quality at 30 sites on the river Doubs, in France and Switzerland.

    Lesson 17 uses these data.

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        The language of the names in the table. `set_language` does not change it.

    Returns
    -------
    DataFrame
        One row for each site, numbered from the source of the river. The columns are `oxygen`
        (dissolved), `BOD` (biochemical oxygen demand), `ammonia` (as nitrogen) and `phosphate`,
        all in mg/L.

    Notes
    -----
    J. Verneaux (1973) measured these data. They come from the R package ade4, under version 2 or
    later of the GPL, and are distributed here under GPL-3.0. Cite Dray and Dufour (2007), "The
    ade4 package: implementing the duality diagram for ecologists", Journal of Statistical
    Software 22(4).

    Examples
    --------
    >>> doubs().loc[23].to_dict()
    {'oxygen': 6.3, 'BOD': 16.4, 'ammonia': 1.15, 'phosphate': 2.6}
    """
    return _translated(_bundled("doubs.csv"), "doubs", language)


def water_limits(language: str = "en") -> pd.DataFrame:
    """Limits of six factors in China's surface-water standard GB 3838-2002, in mg/L.

    Lesson 17 uses these limits.

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        The language of the names in the table. `set_language` does not change it.

    Returns
    -------
    DataFrame
        One column for each class, from "I" (the best) to "V". The rows are `oxygen` (dissolved),
        `permanganate` (index), `COD` (chemical oxygen demand), `BOD` (biochemical oxygen demand
        in five days), `ammonia` (as nitrogen) and `phosphorus` (total).

    Notes
    -----
    The limits of oxygen fall, because more oxygen is better. All other limits rise. The limits of
    phosphorus are for rivers, and lakes have stricter ones. The standard has many more factors.

    Examples
    --------
    >>> water_limits().loc["oxygen"].tolist()
    [7.5, 6.0, 5.0, 3.0, 2.0]
    """
    rows = {
        "oxygen": [7.5, 6, 5, 3, 2],
        "permanganate": [2, 4, 6, 10, 15],
        "COD": [15, 15, 20, 30, 40],
        "BOD": [3, 3, 4, 6, 10],
        "ammonia": [0.15, 0.5, 1, 1.5, 2],
        "phosphorus": [0.02, 0.1, 0.2, 0.3, 0.4],
    }
    classes = ["I", "II", "III", "IV", "V"]
    table = pd.DataFrame.from_dict(rows, "index", float, classes).rename_axis("factor")
    return _translated(table, "water_limits", language)


def commuters(language: str = "en") -> pd.DataFrame:
    """Car trips from 100 traffic zones of New Castle County, Delaware.

    Lesson 13 uses these data.

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        The language of the names in the table. `set_language` does not change it.

    Returns
    -------
    DataFrame
        One row for each zone. The inputs are `population`, `dwellings`, `vehicles`, `income` and
        `employment`, and the output is `trips`. `split` is "train" for the training data and
        "check" for the validation data.

    Notes
    -----
    These are rescaled survey figures, as published with MathWorks' subtractive clustering
    example. No licence is stated for them.

    Examples
    --------
    >>> commuters()["split"].value_counts().to_dict()
    {'train': 75, 'check': 25}
    """
    return _translated(_bundled("commuters.csv"), "commuters", language)


def auto_mpg(language: str = "en") -> pd.DataFrame:
    """Fuel economy of 392 cars from 1970 to 1982.

    Lesson 10 uses these data.

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        The language of the names in the table. `set_language` does not change it.

    Returns
    -------
    DataFrame
        One row for each car, under its name. Some names repeat. The output is `mpg` (miles per
        gallon). The inputs are `cylinders`, `displacement` (cubic inches), `horsepower`, `weight`
        (pounds), `acceleration` (seconds to 60 mph), `year` (70 to 82) and `origin` (1 USA,
        2 Europe, 3 Japan).

    Notes
    -----
    This is Auto MPG from the UCI Machine Learning Repository, without six incomplete rows, as
    distributed in Sebastian Raschka's mlxtend under BSD-3-Clause.

    Examples
    --------
    >>> auto_mpg().shape
    (392, 8)
    """
    return _translated(_bundled("auto_mpg.csv"), "auto_mpg", language)


def iris(language: str = "en") -> pd.DataFrame:
    """Sepal and petal sizes in centimetres, and the species, of 150 irises.

    Lessons 02 and 11 use these data.

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        The language of the names in the table. `set_language` does not change it.

    Returns
    -------
    DataFrame
        One row for each flower, with four columns of sizes and the column `species`.

    Notes
    -----
    The data come from R. A. Fisher (1936), "The use of multiple measurements in taxonomic
    problems", as distributed in scikit-learn under BSD-3-Clause.

    Examples
    --------
    >>> list(iris())
    ['sepal_length', 'sepal_width', 'petal_length', 'petal_width', 'species']
    """
    from sklearn.datasets import load_iris  # slow to import

    source = load_iris()
    table = pd.DataFrame(
        source.data,
        index=pd.RangeIndex(1, len(source.data) + 1, name="flower"),
        columns=["sepal_length", "sepal_width", "petal_length", "petal_width"],
    )
    return _translated(table.assign(species=source.target_names[source.target]), "iris", language)


def photograph(name: str = "flower") -> NDArray[np.uint8]:
    """A colour photograph, for clustering its pixels.

    Lesson 11 uses it.

    Parameters
    ----------
    name : {"flower", "china"}, default "flower"
        A flower, or a Chinese pavilion.

    Returns
    -------
    ndarray of shape (427, 640, 3)
        The red, green and blue of each pixel, from 0 to 255.

    Notes
    -----
    The flower is by vultilion and the pavilion by danielbuechele, both on Flickr under CC BY 2.0,
    as distributed in scikit-learn.

    Examples
    --------
    >>> photograph().shape
    (427, 640, 3)
    """
    from sklearn.datasets import load_sample_image  # slow to import

    return np.array(
        load_sample_image(check_option(name, ["flower", "china"], "photograph") + ".jpg")
    )


def mackey_glass(until: int = 1200) -> pd.Series:
    """The chaotic Mackey–Glass time series.

    Lesson 10 predicts it.

    Parameters
    ----------
    until : int, default 1200
        The last time, at most 1,000,000.

    Returns
    -------
    Series
        The value x(t) at t = 0, 1, …, `until`.

    Notes
    -----
    The series solves dx/dt = 0.2 x(t − 17) / (1 + x(t − 17)¹⁰) − 0.1 x(t), with x(0) = 1.2 and
    x = 0 before that. It is computed by Runge–Kutta steps of 0.1. The delayed value in the middle
    of a step is the mean of those at its ends.

    Examples
    --------
    >>> mackey_glass().loc[:2].round(4).tolist()
    [1.2, 1.0858, 0.9825]
    """
    until = check_integer(until, "until", 0, MAX_TIME)
    h, steps_per_unit = 0.1, 10
    lag = 17 * steps_per_unit

    def derivative(now: float, delayed: float) -> float:
        return 0.2 * delayed / (1 + delayed**10) - 0.1 * now

    x = [0.0] * lag + [1.2]
    for step in range(until * steps_per_unit):
        # x jumps at t = 0, and a step that ends on the jump has seen only the zeros before it.
        start, end = x[step], (0.0 if step < lag else x[step + 1])
        k1 = derivative(x[-1], start)
        k2 = derivative(x[-1] + h * k1 / 2, (start + end) / 2)
        k3 = derivative(x[-1] + h * k2 / 2, (start + end) / 2)
        k4 = derivative(x[-1] + h * k3, end)
        x.append(x[-1] + h * (k1 + 2 * k2 + 2 * k3 + k4) / 6)
    return pd.Series(x[lag::steps_per_unit], index=pd.RangeIndex(until + 1, name="t"), name="x")


def _bundled(filename: str) -> pd.DataFrame:
    with (files(__package__) / "bundled" / filename).open("rb") as file:
        return pd.read_csv(file, index_col=0)


def _translated(table: pd.DataFrame, name: str, language: str) -> pd.DataFrame:
    """The table with its words in this language. Symbols such as BOD and names of cars stay."""
    language = check_option(language, LANGUAGES, "language")
    if language == "en":
        return table
    words = dict(zip(*(_WORDS[name](each).split(", ") for each in ("en", language)), strict=True))
    table = table.rename(index=words, columns=words).replace(words)
    return table.rename_axis(words[str(table.index.name)])
