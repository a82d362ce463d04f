"""The language of the `fuzzylab` command, and of its help. This module loads nothing heavy."""

import contextlib
import locale
import os
import plistlib
import re
import sys
from pathlib import Path

from fuzzylab._validation.language import LANGUAGES, VARIABLE, get_language, tr_into

MACOS_SETTINGS = "~/Library/Preferences/.GlobalPreferences.plist"


def language_of_variable() -> str | None:
    """The language that FUZZYLAB_LANGUAGE names, if it is set."""
    return get_language() if os.environ.get(VARIABLE) else None


def system_language() -> str:
    """The computer's language: "zh" for every kind of Chinese, and otherwise "en"."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or _macos_language() or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"  # Windows spells it out


def default_language() -> str:
    """The language of a command that has no --language and no working folder."""
    return language_of_variable() or system_language()


def tr_help(text: str) -> str:
    """Translate a help text. Typer needs these before it reads the options, such as --language."""
    named = re.search(rf"--language[ =]({'|'.join(LANGUAGES)})\b", " ".join(sys.argv[1:]))
    translated = tr_into(named[1] if named else default_language(), text)
    try:
        translated.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:  # the terminal cannot show Chinese
        return text
    return translated


def _macos_language() -> str | None:
    """The first language in the settings of macOS, whose terminal does not always set LANG."""
    with contextlib.suppress(OSError, ValueError, LookupError, RuntimeError):
        return plistlib.loads(Path(MACOS_SETTINGS).expanduser().read_bytes())["AppleLanguages"][0]
    return None
