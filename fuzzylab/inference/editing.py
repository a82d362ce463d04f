"""Adding, changing, renaming and removing one variable, term or rule, with the rules following."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

from numpy.typing import ArrayLike

from fuzzylab._validation import check_integer, check_option, quote, tr
from fuzzylab.inference.definition import Definition, Rules, check_rules
from fuzzylab.inference.reshaping import rescaled, with_shape
from fuzzylab.inference.rules import Rule
from fuzzylab.inference.variables import Terms, Variable, names_of
from fuzzylab.sets.membership import Term

#: A variable's name, or its role and its position from 0, such as ("input", 1).
Which = str | tuple[str, int]


class Editable(Definition):
    """The editing methods of `FuzzySystem`. Each returns a new system and leaves this one alone.

    Inside, variables are numbered from 0 through the inputs and then the outputs. That is also
    their column in the term numbers of a rule.
    """

    def add_input(self, variable: Variable) -> Self:
        """Add an input after the others.

        The rules leave it out, and each linear Sugeno term gets the coefficient 0 for it.

        Parameters
        ----------
        variable : Variable
            The new input, with or without terms.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        _check_new_variable(variable, self.inputs)
        return self.replace(
            inputs=[*self.inputs, variable],
            outputs=[_with_coefficients(v, [*range(len(self.inputs)), None]) for v in self.outputs],
            rules=[replace(rule, antecedent=(*rule.antecedent, 0)) for rule in self.rules],
        )

    def add_output(self, variable: Variable) -> Self:
        """Add an output after the others. The rules leave it out.

        Parameters
        ----------
        variable : Variable
            The new output, with or without terms.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        _check_new_variable(variable, self.outputs)
        return self.replace(
            outputs=[*self.outputs, variable],
            rules=[replace(rule, consequent=(*rule.consequent, 0)) for rule in self.rules],
            kind=self.kind,
        )

    def change_variable(
        self,
        variable: Which,
        *,
        range: ArrayLike | None = None,
        rescale: bool = False,
        terms: Terms | None = None,
        shape: str | None = None,
    ) -> Self:
        """Change the range of a variable, or all its terms.

        Parameters
        ----------
        variable : str or (str, int)
            Its name, or its role and position, such as ("input", 0).
        range : (float, float), optional
            The new range.
        rescale : bool, default False
            Whether the terms move and stretch with the range. The coefficients of linear Sugeno
            terms then follow a rescaled input, so that the system behaves as before.
        terms : dict or list, optional
            New terms, in any form that `Variable` takes. The rules find their terms by name.
        shape : str, optional
            A new shape for every term, or the shape of evenly spaced `terms`.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        i, old = self._find(variable)
        ends = Variable(old.name, old.range if range is None else range).range
        variables = [*self.inputs, *self.outputs]
        if terms is not None:
            variables[i] = Variable(old.name, ends, terms, shape=shape)
        else:
            kept = [rescaled(term, old.range, ends) if rescale else term for term in old.terms]
            kept = [with_shape(t, shape or t.shape, ends, len(self.inputs)) for t in kept]
            variables[i] = Variable(old.name, ends, kept)
        n = len(self.inputs)
        if rescale and i < n:
            variables[n:] = [_with_input_rescaled(v, i, old.range, ends) for v in self.outputs]
        return self.replace(inputs=variables[:n], outputs=variables[n:], kind=self.kind)

    def rename_variable(self, variable: Which, name: str) -> Self:
        """Give a variable another name, in the rules too.

        Parameters
        ----------
        variable : str or (str, int)
            Its name, or its role and position, such as ("input", 0).
        name : str
            The new name.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        i, old = self._find(variable)
        if name != old.name:
            _check_unused(name, self.inputs if i < len(self.inputs) else self.outputs)
        return self._with_variable(i, Variable(name, old.range, old.terms))

    def remove_variable(self, variable: Which) -> Self:
        """Remove a variable, and what each rule says about it.

        A rule that then has no condition or no conclusion is removed. Linear Sugeno terms lose
        their coefficient for a removed input.

        Parameters
        ----------
        variable : str or (str, int)
            Its name, or its role and position, such as ("input", 0).

        Returns
        -------
        FuzzySystem
            The new system.
        """
        i, _ = self._find(variable)
        n = len(self.inputs)
        kept = [k for k in range(n) if k != i]
        outputs = [_with_coefficients(v, kept) for k, v in enumerate(self.outputs, n) if k != i]
        rows = [(rule, _without(_numbers(rule), i)) for rule in self.rules]
        return self.replace(
            inputs=[self.inputs[k] for k in kept], outputs=outputs, rules=_rules(rows, len(kept))
        )

    def add_term(self, variable: Which, name: str, shape: str, params: ArrayLike) -> Self:
        """Add a term to a variable, after its other terms.

        Parameters
        ----------
        variable : str or (str, int)
            Its name, or its role and position, such as ("input", 0).
        name : str
            The name of the new term.
        shape : str
            Its shape, as for `Term`.
        params : array_like
            Its parameters.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        i, old = self._find(variable)
        _check_unused(name, old.terms)
        terms = [*old.terms, Term(name, shape, params)]
        return self._with_variable(i, Variable(old.name, old.range, terms))

    def change_term(
        self,
        variable: Which,
        term: str | int,
        *,
        shape: str | None = None,
        params: ArrayLike | None = None,
    ) -> Self:
        """Change the shape or the parameters of a term.

        Parameters
        ----------
        variable : str or (str, int)
            Its name, or its role and position, such as ("input", 0).
        term : str or int
            The term's name, or its position from 0.
        shape : str, optional
            The new shape. Without `params`, the term keeps about the same centre and width.
        params : array_like, optional
            The new parameters.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        i, owner = self._find(variable)
        k = _find_term(owner, term)
        old, shape = owner[k], shape or owner[k].shape
        if params is None:
            return self._with_term(i, k, with_shape(old, shape, owner.range, len(self.inputs)))
        return self._with_term(i, k, Term(old.name, shape, params))

    def rename_term(self, variable: Which, term: str | int, name: str) -> Self:
        """Give a term another name, in the rules too.

        Parameters
        ----------
        variable : str or (str, int)
            Its name, or its role and position, such as ("input", 0).
        term : str or int
            The term's name, or its position from 0.
        name : str
            The new name.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        i, owner = self._find(variable)
        k = _find_term(owner, term)
        if name != owner[k].name:
            _check_unused(name, owner.terms)
        return self._with_term(i, k, Term(name, owner[k].shape, owner[k].params))

    def remove_term(self, variable: Which, term: str | int) -> Self:
        """Remove a term, and the rules that need it.

        A rule is removed if the term is one of its AND conditions, because it would otherwise fire
        in more places than before. In an OR condition or a conclusion, only that part is removed,
        and the rule stays if something is left on both sides.

        Parameters
        ----------
        variable : str or (str, int)
            Its name, or its role and position, such as ("input", 0).
        term : str or int
            The term's name, or its position from 0.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        i, owner = self._find(variable)
        k, rows = _find_term(owner, term), []
        for rule in self.rules:
            numbers = _numbers(rule)
            if abs(numbers[i]) == k + 1:
                if i < len(self.inputs) and rule.connective == "and":
                    continue
                numbers[i] = 0
            elif abs(numbers[i]) > k + 1:  # the later terms move up by one place
                numbers[i] -= 1 if numbers[i] > 0 else -1
            rows.append((rule, numbers))
        changed = Variable(owner.name, owner.range, _without(owner.terms, k))
        return self._with_variable(i, changed, _rules(rows, len(self.inputs)))

    def add_rules(self, rules: Rules) -> Self:
        """Add one rule or several, after the others.

        Parameters
        ----------
        rules : str, Rule or list
            Sentences, `Rule` objects, rows of MATLAB's rule matrix, or the text of `showrule`.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        return self.replace(rules=self.rules + check_rules(rules, self.vocabulary))

    def change_rule(
        self, rule: int | str | Rule, new: Rules | None = None, *, weight: float | None = None
    ) -> Self:
        """Put another rule in the place of one, or change its weight.

        Parameters
        ----------
        rule : int, str or Rule
            The rule itself, its sentence, or its position in `rules`. Positions count from 0, so
            the rule that prints as number 1 is at position 0.
        new : str, Rule or list, optional
            The new rule.
        weight : float, optional
            The new weight, from 0 to 1.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        j = self._find_rule(rule)
        changed = self.rules[j] if new is None else self._one_rule(new)
        if weight is not None:
            changed = replace(changed, weight=weight)
        return self.replace(rules=[*self.rules[:j], changed, *self.rules[j + 1 :]])

    def remove_rule(self, rule: int | str | Rule) -> Self:
        """Remove one rule.

        Parameters
        ----------
        rule : int, str or Rule
            The rule itself, its sentence, or its position in `rules`. Positions count from 0, so
            the rule that prints as number 1 is at position 0.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        return self.replace(rules=_without(self.rules, self._find_rule(rule)))

    def _find(self, which: Which) -> tuple[int, Variable]:
        """A variable's number among the inputs and then the outputs, and the variable itself."""
        variables = self.inputs + self.outputs
        if isinstance(which, tuple) and len(which) == 2:
            is_input = check_option(which[0], ("input", "output"), "role") == "input"
            i = _check_position(which[1], len(self.inputs if is_input else self.outputs))
            i += 0 if is_input else len(self.inputs)
            return i, variables[i]
        names = names_of(variables)
        if not names:
            raise ValueError(tr("The system has no variables. Add one with system.add_input(...)."))
        if names.count(check_option(which, names, "variable")) > 1:
            raise ValueError(
                tr(
                    "More than one variable is called {which!r}. Give its role and its "
                    "position from 0, such as ('input', 0).",
                    which=which,
                )
            )
        i = names.index(str(which))
        return i, variables[i]

    def _find_rule(self, which: Any) -> int:
        if not isinstance(which, str | Rule):
            return _check_position(which, len(self.rules))
        sentence, sentences = str(self._one_rule(which)), list(map(str, self.rules))
        if sentence not in sentences:
            raise ValueError(
                tr(
                    "The system has no rule {sentence!r}. See system.rules for its rules.",
                    sentence=sentence,
                )
            )
        return sentences.index(sentence)

    def _one_rule(self, given: Rules) -> Rule:
        rules = check_rules(given, self.vocabulary)
        if (count := len(rules)) != 1:
            raise ValueError(tr("One rule is needed here, but {count} were given.", count=count))
        return rules[0]

    def _with_term(self, i: int, k: int, term: Term) -> Self:
        old = (self.inputs + self.outputs)[i]
        terms = [*old.terms[:k], term, *old.terms[k + 1 :]]
        return self._with_variable(i, Variable(old.name, old.range, terms))

    def _with_variable(self, i: int, variable: Variable, rules: list[Rule] | None = None) -> Self:
        variables, n = [*self.inputs, *self.outputs], len(self.inputs)
        variables[i] = variable
        if rules is None:  # a copy has no sentence, so it follows its term numbers and not names
            rules = [replace(rule) for rule in self.rules]
        return self.replace(
            inputs=variables[:n], outputs=variables[n:], rules=rules, kind=self.kind
        )


def _find_term(variable: Variable, which: Any) -> int:
    name, names = variable.name, names_of(variable.terms)
    if not names:
        raise ValueError(tr("{name!r} has no terms. Add one with system.add_term(...).", name=name))
    if not isinstance(which, str):
        return _check_position(which, len(names))
    if names.count(check_option(which, names, "term")) > 1:
        raise ValueError(
            tr(
                "{name!r} has more than one term {which!r}. Give its position from 0.",
                name=name,
                which=which,
            )
        )
    return names.index(which)


def _check_position(given: Any, count: int) -> int:
    """A position in a list of `count` items. As in Python, −1 is the last."""
    if not count:
        shown = quote(given)
        raise ValueError(
            tr("There is nothing at position {shown}, because the list is empty.", shown=shown)
        )
    return check_integer(given, "position", -count, count - 1) % count


def _check_new_variable(variable: Any, others: Sequence[Variable]) -> None:
    if not isinstance(variable, Variable):
        given = quote(variable)
        raise ValueError(
            tr(
                "variable must be a Variable, such as fl.Variable('x', (0, 10)), but it is "
                "{given}.",
                given=given,
            )
        )
    _check_unused(variable.name, others)


def _check_unused(name: str, others: Iterable[Variable | Term]) -> None:
    if any(other.name == str(name) for other in others):
        raise ValueError(tr("The name {name!r} is already in use. Choose another name.", name=name))


def _without(items: Sequence[Any], position: int) -> list[Any]:
    return [*items[:position], *items[position + 1 :]]


def _numbers(rule: Rule) -> list[int]:
    return [*rule.antecedent, *rule.consequent]


def _rules(rows: list[tuple[Rule, list[int]]], n_inputs: int) -> list[Rule]:
    """The rules with new term numbers, except those that have an empty side."""
    return [
        replace(rule, antecedent=numbers[:n_inputs], consequent=numbers[n_inputs:])
        for rule, numbers in rows
        if any(numbers[:n_inputs]) and any(numbers[n_inputs:])
    ]


def _with_coefficients(output: Variable, kept: Sequence[int | None]) -> Variable:
    """An output whose linear terms keep the coefficients at these positions. None gives a 0."""
    terms = list(output.terms)
    for k, term in enumerate(terms):
        if term.shape == "linear":
            params = [*(0.0 if i is None else term.params[i] for i in kept), term.params[-1]]
            terms[k] = Term(term.name, "linear" if kept else "constant", params)
    return Variable(output.name, output.range, terms)


def _with_input_rescaled(
    output: Variable, i: int, old: tuple[float, float], new: tuple[float, float]
) -> Variable:
    """An output whose linear terms give the same values after input i moves to a new range."""
    terms = list(output.terms)
    for k, term in enumerate(terms):
        if term.shape == "linear" and new[1] > new[0]:
            params = list(term.params)
            params[i] *= (old[1] - old[0]) / (new[1] - new[0])
            params[-1] += term.params[i] * old[0] - params[i] * new[0]
            terms[k] = Term(term.name, "linear", params)
    return Variable(output.name, output.range, terms)
