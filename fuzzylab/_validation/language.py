"""The language of messages and labels. Every text that a learner reads goes through `tr`."""

import functools
import gettext
import itertools
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh")
VARIABLE = "FUZZYLAB_LANGUAGE"
#: The compiled catalogues. tools/translate.py makes them from the files in translations/.
LOCALE = Path(__file__).parents[1] / "locale"
_HAN = r"[\u4e00-\u9fff]"
#: The end of a Chinese sentence. A closing quotation mark, bracket or HTML tag may follow the stop.
_CHINESE_END = re.compile(r"[。？！：](?:[”）]|</\w+>)*$")


def set_language(language: str) -> None:
    """Choose the language of fuzzylab's messages, figures, explorers and practice.

    Parameters
    ----------
    language : {"en", "zh"}
        English or simplified Chinese. Python names are English in both.

    Notes
    -----
    Call it before anything else in fuzzylab, because some labels are fixed when first used. It sets
    the environment variable FUZZYLAB_LANGUAGE, as `fuzzylab start --language zh` does. Lesson 00
    and every other lesson of the Chinese edition start with this call.

    Examples
    --------
    >>> set_language("en")
    """
    if language not in LANGUAGES:
        raise ValueError(
            tr(
                "Unknown language {language!r}. Choose en (English) or zh (中文).",
                language=language,
            )
        )
    os.environ[VARIABLE] = language


def get_language() -> str:
    """The language in use: "zh" if FUZZYLAB_LANGUAGE says so, and otherwise "en"."""
    return "zh" if os.environ.get(VARIABLE, "").lower().startswith("zh") else "en"


def tr(text: str, /, **values: Any) -> str:
    """Translate `text` into the language in use, and put `values` into its {placeholders}.

    >>> tr("X has {count} rows.", count=3)
    'X has 3 rows.'
    """
    return tr_into(get_language(), text, **values)


def tr_into(language: str, text: str, /, **values: Any) -> str:
    """Do as `tr` does, in the given language."""
    translated = _catalogue(language).gettext(text) if text else text
    if values and language == "zh":
        translated = _without_needless_spaces(translated, values)
    return translated.format(**values) if values else translated


def join_sentences(sentences: Iterable[str]) -> str:
    """Join whole sentences, leaving out empty ones. No space follows a Chinese sentence.

    >>> join_sentences(["One.", "", "Two."]), join_sentences(["一。", "二。"])
    ('One. Two.', '一。二。')
    """
    texts = list(filter(None, sentences))
    ended = [text if _CHINESE_END.search(text) else text + " " for text in texts[:-1]]
    return "".join(ended + texts[-1:])


def join_list(items: Iterable[str], most: int | None = None) -> str:
    """Join names or numbers that stand in a sentence: with commas, or in Chinese with 、.

    After the first `most`, the rest are written as "…".

    >>> join_list(["low", "high"]), join_list("abc", most=2), join_list("abc", most=3)
    ('low, high', 'a, b, …', 'a, b, c')
    """
    remaining = iter(items)
    shown = list(itertools.islice(remaining, most))
    if next(remaining, None) is not None:
        shown.append("…")
    return ("、" if get_language() == "zh" else ", ").join(shown)


def _without_needless_spaces(template: str, values: dict[str, Any]) -> str:
    """A Chinese template has spaces round a placeholder. A Chinese value needs none."""
    for name, value in values.items():
        if isinstance(value, str) and re.match(_HAN, value):
            template = re.sub(rf"(?<={_HAN}) (?=\{{{name}\}})", "", template)
        if isinstance(value, str) and re.match(_HAN, value[-1:]):
            template = re.sub(rf"(?<=\{{{name}\}}) (?={_HAN})", "", template)
    return template


@functools.cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("fuzzylab", LOCALE, [language], fallback=language == "en")
