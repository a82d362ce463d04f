"""Numbers and lists as people type them, also with a Chinese keyboard."""

import re
import unicodedata

_MARKS = str.maketrans("。−—〜【】", ".--~[]")


def plain_numbers(text: str) -> str:
    """Typed numbers with ASCII digits and signs. A Chinese separator becomes a comma and a space.

    >>> plain_numbers("【－０。５，2】")
    '[-0.5, 2]'
    """
    # Only the full-width forms are converted: 10² must not become 102.
    return "".join(
        unicodedata.normalize("NFKC", mark) if unicodedata.east_asian_width(mark) == "F" else mark
        for mark in re.sub("[，、；]", ", ", text).translate(_MARKS)
    )
