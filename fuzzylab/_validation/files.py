"""Saving a file whole or not at all, and saying why a file cannot be read or saved."""

import contextlib
import errno
import itertools
import os
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path

from fuzzylab._validation.language import tr


@contextlib.contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `target` only if the block succeeds."""
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def saving(path: str | os.PathLike[str]) -> contextlib.AbstractContextManager[Path]:
    """`replacing`, for a path that a user gives: links are followed and protection is respected."""
    target = Path(path).expanduser().resolve()
    if target.exists():
        target.open("ab").close()  # a read-only file, or a folder, is refused here
    elif not target.parent.is_dir():
        folder = str(target.parent)
        raise FileNotFoundError(
            tr("There is no folder {folder!r}. Create it first.", folder=folder)
        )
    return replacing(target)


@contextlib.contextmanager
def explaining_read_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Give an OSError in the block a message with the cause and the remedy."""
    name = str(path)[:200]
    try:
        yield
    except FileNotFoundError:
        raise FileNotFoundError(
            tr(
                "There is no file {name!r}. Put the file beside the notebook, in {folder}, or "
                "give its full path.",
                name=name,
                folder=Path.cwd(),
            )
        ) from None
    except OSError as error:
        raise type(error)(
            tr(
                "The file {name!r} cannot be read ({reason}). Check its name, and close it "
                "in Excel.",
                name=name,
                reason=reason_for(error),
            )
        ) from None


@contextlib.contextmanager
def explaining_save_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Give an OSError in the block a message with the cause and the remedy."""
    try:
        yield
    except OSError as error:
        if not error.strerror:  # one of our own messages
            raise
        raise type(error)(
            tr(
                "The file {name!r} cannot be saved ({reason}). Check that you may write in "
                "its folder, and that the file is not open in Excel.",
                name=str(path),
                reason=reason_for(error),
            )
        ) from None


def reason_for(error: OSError) -> str:
    """The operating system's reason for an error. Python gives it in English, so we translate it.

    >>> reason_for(OSError(errno.ENOSPC, "No space left on device"))
    'No space left on device'
    """
    reasons: dict[int | None, str] = {
        errno.EACCES: tr("Permission denied"),
        errno.EPERM: tr("Permission denied"),
        errno.EROFS: tr("Read-only file system"),
        errno.ENOSPC: tr("No space left on device"),
        errno.ENOENT: tr("No such file or directory"),
        errno.EEXIST: tr("File exists"),
        errno.EISDIR: tr("Is a directory"),
        errno.ENOTDIR: tr("Not a directory"),
        errno.ENAMETOOLONG: tr("File name too long"),
        errno.EINVAL: tr("Invalid argument"),  # on Windows, a name with one of * ? " < > |
    }
    return reasons.get(error.errno) or error.strerror or str(error)


def describe_error(error: Exception) -> str:
    """The message of an error, for a command to print."""
    if isinstance(error, OSError) and error.filename:
        name, reason = str(error.filename), reason_for(error)
        return tr("{name!r} cannot be used ({reason}).", name=name, reason=reason)
    return str(error)


def save_new(wanted: Path, content: bytes) -> Path:
    """Write a file as `wanted`, or as name-2, name-3, … if that is taken. Return its path."""
    return next(path for path in numbered_paths(wanted) if create_file(path, content))


def numbered_paths(path: Path, suffix: str | None = None) -> Iterator[Path]:
    """`path`, and then name-2, name-3, …. The number goes before the `suffix` of the name."""
    suffix = path.suffix if suffix is None else suffix
    yield path
    for number in itertools.count(2):
        yield path.with_name(f"{path.name.removesuffix(suffix)}-{number}{suffix}")


def create_file(path: Path, content: bytes) -> bool:
    """Write a new file and return True. If the name is taken, write nothing and return False."""
    try:
        # Mode "x" fails if the name is taken, even by another kernel a moment ago.
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise
    return True
