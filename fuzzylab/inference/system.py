"""`FuzzySystem`: Mamdani and Takagi–Sugeno inference."""

import math
import warnings
from typing import Any, Self

import numpy as np
import pandas as pd

from fuzzylab._validation import Array, Labelled, check_option, tr
from fuzzylab.inference.arrays import SystemArrays
from fuzzylab.inference.editing import Editable
from fuzzylab.inference.explanation import Explanation, explain
from fuzzylab.inference.firing import fire, fuzzify, repair_underflow
from fuzzylab.inference.lookup import as_lookup_table, grid_rows, input_grid
from fuzzylab.inference.mamdani import aggregate, defuzzify_sets
from fuzzylab.inference.python_code import python_code
from fuzzylab.inference.rows import as_rows, shaped_like, warn_no_rule_fires, warn_out_of_range
from fuzzylab.inference.rule_tables import as_table, find_output, rules_with_table
from fuzzylab.inference.sugeno import fire_and_sum


class FuzzySystem(Editable):
    """A fuzzy inference system, of the Mamdani or the Takagi–Sugeno kind.

    A system never changes. `replace`, `add_term` and the other editing methods return a new one.
    It may be incomplete while you build it: only evaluation needs inputs, outputs and rules.

    Parameters
    ----------
    inputs, outputs : Variable or list of Variable, optional
        The variables, each with its terms.
    rules : str or list, optional
        Sentences such as "if heat is hot then fan is fast", in a list or one on each line.
        `Rule` objects, the rows of MATLAB's rule matrix and the text of `showrule` work too.
    and_method : {"min", "product"}, optional
        The default is "min" for Mamdani and "product" for Sugeno.
    or_method : {"max", "probor"}, optional
        The default is "max" for Mamdani and "probor", a + b − ab, for Sugeno.
    implication : {"min", "product"}, optional
        For Mamdani: a rule clips its consequent (the default) or scales it.
    aggregation : {"max", "sum", "probor"}, optional
        For Mamdani: how the sets of the rules are joined. The default is "max".
    defuzzification : str, optional
        For Mamdani: "centroid" (the default), "bisector", "mom", "som" or "lom".
        For Sugeno: "weighted_average" (the default) or "weighted_sum".
    name : str, default "system"
        The name that a .fis file records.
    kind : {"mamdani", "sugeno"}, optional
        Needed only while the outputs have no terms. Otherwise the system is a Sugeno system if
        those terms are numbers or linear functions, and a Mamdani system if they are fuzzy sets.

    Attributes
    ----------
    inputs, outputs : tuple of Variable
        The variables. `system["heat"]` gives one by name.
    rules : tuple of Rule
        The rules, which print as sentences.
    kind, name, and_method, or_method, implication, aggregation, defuzzification : str
        As above.

    Notes
    -----
    Inference has four steps: fuzzify, fire, aggregate and defuzzify. `evaluate` gives their
    formulas. Lesson 06 teaches this.

    Examples
    --------
    >>> from fuzzylab import Variable
    >>> heat = Variable("heat", (0, 40), {"cold": ("falling_ramp", 10, 30),
    ...                                   "hot": ("rising_ramp", 10, 30)})
    >>> fan = Variable("fan", (0, 100), {"slow": 20, "fast": 100})
    >>> system = FuzzySystem(heat, fan, ["if heat is cold then fan is slow",
    ...                                  "if heat is hot then fan is fast"])
    >>> system.evaluate([10, 20, 25])
    array([20., 60., 80.])
    >>> system.explain(25)
    heat = 25 → fan = 80
    rule  strength  share
       2    0.7500    75%  if heat is hot then fan is fast
       1    0.2500    25%  if heat is cold then fan is slow
    """

    def evaluate(
        self, X: Any, n_points: int = 101, *, no_rule: str = "nan", warn: bool = True
    ) -> Labelled:
        """Compute the outputs for one row of inputs, or for many rows.

        Parameters
        ----------
        X : array_like, DataFrame, Series or dict
            One value for each input, or rows × inputs. Labels are matched to the inputs' names,
            and other columns are ignored.
        n_points : int, default 101
            The number of points at which the range of a Mamdani output is sampled.
        no_rule : {"nan", "middle"}, default "nan"
            The result where no rule fires: NaN, or the middle of the output's range.
        warn : bool, default True
            Whether to warn, for example when an input is out of range or no rule fires.

        Returns
        -------
        float, ndarray, Series or DataFrame
            Rows × outputs. One flat row gives no row axis, and one output gives no output axis.
            A DataFrame gives a DataFrame.

        Notes
        -----
        Rule j says "if x₁ is A₁ⱼ and … and xₙ is Aₙⱼ then y is Bⱼ", and has the weight wⱼ. In a
        Sugeno system it ends with "then y = yⱼ", where yⱼ = pⱼ₁x₁ + … + pⱼₙxₙ + pⱼ₀.
        With the default methods, the steps are::

                           Mamdani                        Sugeno
            1. fuzzify     μᵢⱼ = Aᵢⱼ(xᵢ)                  μᵢⱼ = Aᵢⱼ(xᵢ)
            2. fire        αⱼ = wⱼ · minᵢ μᵢⱼ             αⱼ = wⱼ · Πᵢ μᵢⱼ
            3. aggregate   B′(y) = maxⱼ min(αⱼ, Bⱼ(y))    Σⱼ αⱼyⱼ
            4. defuzzify   Σ y·B′(y) / Σ B′(y)            Σⱼ αⱼyⱼ / Σⱼ αⱼ

        Lesson 06 teaches this.
        """
        arrays = self._arrays(n_points)
        rows, one_row = as_rows(X, self.inputs)
        Y = np.full((len(rows), len(self.outputs)), np.nan)
        for block, x in arrays.blocks(rows):  # a few thousand rows at a time, to save memory
            mu = fuzzify(x, arrays.terms)  # step 1
            for k, output in arrays.outputs.items():
                if self.kind == "mamdani":
                    alpha = fire(mu, output.rules)  # step 2
                    repair_underflow(alpha, output.rules, x, arrays.terms)
                    Y[block, k] = defuzzify_sets(aggregate(alpha, output), output)  # steps 3 and 4
                else:
                    sum_alpha_y, sum_alpha = fire_and_sum(mu, x, output)  # steps 2 and 3
                    average = self.defuzzification == "weighted_average"
                    Y[block, k] = sum_alpha_y / sum_alpha if average else sum_alpha_y  # step 4
            del mu  # so that the next block can use the same memory
        if warn:
            self._warn(X, rows, Y, arrays.caveats, middle=no_rule == "middle")
        if check_option(no_rule, ("nan", "middle"), "no_rule") == "middle":
            Y = np.where(np.isnan(Y), [sum(v.range) / 2 for v in self.outputs], Y)
        return shaped_like(X, Y, self.outputs, one_row)

    def explain(self, x: Any, n_points: int = 101) -> Explanation:
        """Show which rules fire for one row, how strongly, and every value on the way.

        Parameters
        ----------
        x : array_like, Series or dict
            One value for each input.
        n_points : int, default 101
            The number of points at which the range of a Mamdani output is sampled.

        Returns
        -------
        Explanation
            It prints as a table of the rules that fired. `strength` is the firing strength α, and
            `share` is the normalised firing strength α/Σα.
        """
        arrays = self._arrays(n_points)
        row, _ = as_rows(x, self.inputs)
        if (count := len(row)) != 1:
            raise ValueError(
                tr("explain takes one row, but x has {count:,}. Pick one of them.", count=count)
            )
        Y = np.reshape(self.evaluate(row, n_points, warn=False), (1, -1))
        self._warn(x, row, Y, arrays.caveats)
        return explain(self, arrays, row, Y[0])

    def rule_table(self, output: str | int | None = None) -> pd.DataFrame:
        """Show the rules of a two-input system as a table.

        Parameters
        ----------
        output : str or int, optional
            The output's name or position. It is needed only if there are several outputs.

        Returns
        -------
        DataFrame
            A row for each term of the first input, and a column for each term of the second. A
            cell holds the output's term, followed by the weight in brackets unless that is 1. It
            is empty if there is no rule.
        """
        return as_table(self, output)

    def with_rule_table(self, table: Any, output: str | int | None = None) -> Self:
        """Take the rules of a two-input system from a table.

        The table replaces all that the rules say about this output. Other outputs keep their rules.

        Parameters
        ----------
        table : str, list of lists or DataFrame
            A row for each term of the first input, and a column for each term of the second. A
            cell holds the name of an output term, or its number from 1, or "-" for no rule. Text
            has one line for each row. Row and column labels are matched to the terms' names.
        output : str or int, optional
            The output's name or position. It is needed only if there are several outputs.

        Returns
        -------
        FuzzySystem
            The new system.

        Examples
        --------
        >>> from fuzzylab import Variable
        >>> e, de, u = (Variable(name, (-1, 1), ["N", "Z", "P"]) for name in ["e", "de", "u"])
        >>> controller = FuzzySystem([e, de], u).with_rule_table(["N N Z".split(),
        ...                                                       "N Z P".split(),
        ...                                                       "Z P P".split()])
        >>> controller.rules[2]
        if e is N and de is P then u is Z
        """
        return self.replace(rules=rules_with_table(self, table, output))

    def lookup_table(
        self,
        levels: Any = 13,
        output: str | int | None = None,
        *,
        n_points: int = 101,
        no_rule: str = "nan",
    ) -> pd.DataFrame | pd.Series:
        """Compute an output for every combination of input levels, as a controller stores it.

        Parameters
        ----------
        levels : int, list or dict, default 13
            The number of evenly spaced values of every input. Or one entry for each input, in a
            list or by name: a number of values, or the values themselves.
        output : str or int, optional
            The output's name or position. It is needed only if there are several outputs.
        n_points : int, default 101
            As for `evaluate`.
        no_rule : {"nan", "middle"}, default "nan"
            As for `evaluate`.

        Returns
        -------
        DataFrame or Series
            For two inputs, a row for each level of the first and a column for each level of the
            second. Otherwise a Series whose index has the levels of every input.
        """
        self._arrays(n_points)  # an incomplete system is refused here
        k, axes = find_output(self, output), input_grid(self.inputs, levels)
        system = self
        for other in reversed(range(len(self.outputs))):  # other outputs must cause no warnings
            system = system if other == k else system.remove_variable(("output", other))
        y = system.evaluate(grid_rows(axes), n_points, no_rule=no_rule)
        return as_lookup_table(y, axes)

    def to_code(self, name: str = "system") -> str:
        """Write the Python code that builds this system.

        Parameters
        ----------
        name : str, default "system"
            The Python name to which the code assigns the system.

        Returns
        -------
        str
            The code. Running it gives a system that is equal to this one.
        """
        return python_code(self, name)

    def _arrays(self, n_points: int) -> SystemArrays:
        """The system as arrays. They are kept for the next call, because a system never changes."""
        arrays = vars(self).get("_last_arrays")
        if arrays is None or arrays.n_points != n_points:
            arrays = vars(self)["_last_arrays"] = SystemArrays(self, n_points)
        return arrays

    def _warn(
        self, X: Any, rows: Array, Y: Array, caveats: list[str], middle: bool = False
    ) -> None:
        warn_out_of_range(X, rows, self.inputs)
        for caveat in caveats:
            warnings.warn(caveat, stacklevel=3)
        if math.isnan(Y.item() if Y.size == 1 else Y.max(initial=0)):
            warn_no_rule_fires(X, Y, self.outputs, middle)
