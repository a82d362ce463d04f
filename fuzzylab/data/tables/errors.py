"""Errors that keep the problem apart from the advice, so that a widget can give its own advice."""

from fuzzylab._validation import join_sentences, quoted_names, tr


class TableError(ValueError):
    r"""A file cannot be read as a table of numbers.

    Lesson 04 shows how to use your own table.

    Parameters
    ----------
    problem : str
        What is wrong, in whole sentences that name no Python keyword.
    remedy : str
        What to do about it when calling `read_table`.
    option : str, optional
        The keyword of `read_table` that can solve the problem, such as "decimal".
    column : str, optional
        The heading of the column that has the problem.

    Attributes
    ----------
    problem, remedy, option, column
        As above. The error's message is the problem and then the remedy.

    Examples
    --------
    >>> from fuzzylab.data import read_table
    >>> try:
    ...     read_table(b"lead,soil\n1.5,clay\n2.5,clay")
    ... except TableError as error:
    ...     print(error.option, error.column)
    columns soil
    """

    def __init__(
        self, problem: str, remedy: str, option: str | None = None, column: str | None = None
    ) -> None:
        super().__init__(problem, remedy)
        self.problem, self.remedy, self.option, self.column = problem, remedy, option, column

    def __str__(self) -> str:
        return join_sentences([self.problem, self.remedy])


class SheetNeededError(TableError):
    """The user has to choose one of `sheets`."""

    def __init__(self, problem: str, sheets: list[str]) -> None:
        remedy = tr("Pass sheet= with one of {sheets}.", sheets=quoted_names(sheets))
        super().__init__(problem, remedy, "sheet")
        self.args, self.sheets = (problem, sheets), sheets
