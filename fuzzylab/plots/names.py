"""Users' names, made short enough to draw. Different names stay different."""

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from fuzzylab._validation import tr
from fuzzylab._validation.labels import text_width


def system_name(name: str) -> str:
    """A system's name as it is shown. The default name is a word, so it is translated."""
    return tr("system") if name == "system" else name


def shorten_names(names: Iterable[Any], longest: int = 24) -> list[str]:
    """Put each name on one line, no wider than `longest` Latin letters.

    A long name loses its end. If two would then look the same, they show where they differ.

    >>> shorten_names(["concentration of lead", "concentration of zinc", "distance to river"], 12)
    ['conc…lead', 'conc…zinc', 'distance to…']
    """
    texts = [" ".join(str(name).split()) for name in names]
    different = list(dict.fromkeys(texts))
    short = _shorten(different, longest)
    if len(set(short)) < len(short):  # there is too little room to show the difference
        short = [_numbered(text, k, longest) for k, text in enumerate(different, 1)]
    short_form = dict(zip(different, short, strict=True))
    return [short_form[text] for text in texts]


def shorten_name(name: Any, longest: int = 32) -> str:
    """Shorten a name that stands alone. It loses its middle, because the end often matters.

    >>> shorten_name("concentration of lead", 12)
    'conce…f lead'
    """
    text = " ".join(str(name).split())
    if text_width(text) <= longest:
        return text
    return _start(text, (longest - 1) // 2) + "…" + _start(text[::-1], longest // 2)[::-1]


def _shorten(texts: list[str], longest: int) -> list[str]:
    look_alike = defaultdict(list)
    for text in texts:
        look_alike[_cut_end(text, longest)].append(text)
    short: dict[str, str] = {}
    for cut, group in look_alike.items():
        head = _start(cut, longest // 3).rstrip() + "…"
        room = longest - text_width(head)
        if len(group) == 1 or room < 3:
            short |= dict.fromkeys(group, cut)
        else:
            rests = _shorten(_without_common_start(group, room), room)
            short |= {text: head + rest for text, rest in zip(group, rests, strict=True)}
    return [short[text] for text in texts]


def _without_common_start(texts: list[str], room: int) -> list[str]:
    """The texts from the word in which they differ, or from nearer if that word is long."""
    common = os.path.commonprefix(texts)  # noqa: RUF071 (these are not paths)
    last_word = common.replace("_", " ").rpartition(" ")[2]
    kept = len(_start(last_word[::-1], room // 2))
    return [text[len(common) - kept :] for text in texts]


def _numbered(text: str, number: int, longest: int) -> str:
    return f"{number}:{_cut_end(text, longest - len(str(number)) - 1)}"


def _cut_end(text: str, longest: int) -> str:
    return text if text_width(text) <= longest else _start(text, longest - 1).rstrip() + "…"


def _start(text: str, width: int) -> str:
    """As many of the first characters as fit in `width`."""
    start = text[: max(width, 0)]
    while start and text_width(start) > width:
        start = start[:-1]
    return start
