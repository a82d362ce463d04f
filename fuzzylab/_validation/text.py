"""From bytes to text: one detection and one list of encodings, for every kind of file."""

import re

import chardet

from fuzzylab._validation.language import join_list, tr
from fuzzylab._validation.parameters import quote

#: The encodings that are recognised. gb18030 includes GBK, and cp125x are those of Windows.
ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1254",
]
_NOT_ASCII = re.compile(rb'[A-Za-z]{0,20}[\x80-\xff][^\s,;"/]*')


class NotTextError(ValueError):
    """The bytes are not text in `encoding`. The first fault is on `line`, counted from 1."""

    def __init__(self, encoding: str, line: int) -> None:
        super().__init__(
            tr(
                "Line {line} of the file is not {encoding} text. Save the file as UTF-8, "
                "or give its encoding, such as encoding='gbk'.",
                line=line,
                encoding=encoding,
            )
        )
        self.encoding, self.line = encoding, line


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Return the text, without a byte-order mark, and the name of its encoding.

    The encoding is detected unless it is given. Line endings are left as they are.

    >>> decode("地点,温度".encode("gbk"))
    ('地点,温度', 'gb18030')
    """
    if encoding is None:
        # Only words that are not ASCII tell the encoding. UTF-16 cannot be cut into words.
        whole = data.isascii() or b"\0" in data
        sample = data if whole else b" ".join(_NOT_ASCII.findall(data)) + b"\n"
        found = chardet.detect(sample, include_encodings=ENCODINGS)
        encoding = (found["encoding"] or "utf-8").lower()
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise NotTextError(encoding, data.count(b"\n", 0, getattr(error, "start", 0)) + 1) from None
    except (LookupError, TypeError):
        given, known = quote(encoding), join_list(ENCODINGS)
        raise ValueError(
            tr("Unknown encoding {given}. Choose from: {known}.", given=given, known=known)
        ) from None
    if "\0" in text:
        raise NotTextError(encoding, text.count("\n", 0, text.index("\0")) + 1)
    return text.lstrip("\ufeff"), encoding
