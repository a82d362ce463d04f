"""The command that starts a process: under bubblewrap, and within limits."""

import json
import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from fuzzylab._validation import join_sentences, tr

MAX_MEMORY = 2 * 2**30
MAX_DISK = 64 * 2**20
MAX_PROCESSES = 32

PACKAGE = Path(__file__).parents[3]
_SYSTEM = (
    *("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share/matplotlib", "/usr/share/zoneinfo"),
    *("/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"),
)


def bubblewrap(private: Iterable[Path]) -> list[str]:
    """The start of a command that sees Python, its libraries and fuzzylab, and nothing else.

    The `private` paths stay hidden even if they lie inside one of those.
    """
    program = shutil.which("bwrap")
    if program is None:
        raise _no_sandbox(tr("The program bubblewrap (bwrap) is not installed."))
    shown = _needed_paths()
    # An editable install lies in the checkout, beside the sources and their git history.
    around = {path.resolve() for path in (*private, Path.home(), PACKAGE.parent)} - shown
    hidden = {p for p in around if p.exists() and any(p.is_relative_to(s) for s in shown)}
    jail = [program, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    jail += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        jail += ["--size", str(MAX_DISK), "--tmpfs", scratch]
    read_only = ["/", "/dev"]
    for path in sorted(shown | hidden):  # a folder comes before what is in it
        if path in shown:
            jail += ["--ro-bind", str(path), str(path)]
        elif path.is_dir():
            jail += ["--tmpfs", str(path)]
            read_only.append(str(path))
        else:
            jail += ["--ro-bind", os.devnull, str(path)]
    for folder in read_only:
        jail += ["--remount-ro", folder]
    jail += ["--chdir", "/tmp"]
    trial = subprocess.run(
        [*jail, sys.executable, "-c", ""], env=environment("/tmp"), capture_output=True
    )
    if trial.returncode:
        cause = trial.stderr.decode(errors="replace").strip()
        raise _no_sandbox(
            tr("The program bubblewrap cannot start Python here ({cause}).", cause=cause)
        )
    return jail


def command(module: str, jail: list[str], seconds: float) -> list[str]:
    """The command that runs a module of this folder in `jail`, or unisolated if that is empty."""
    limits = {"RLIMIT_DATA": MAX_MEMORY, "RLIMIT_FSIZE": MAX_DISK, "RLIMIT_CORE": 0}
    limits["RLIMIT_NOFILE"] = 64  # files in memory count towards no other limit
    if jail:  # outside it, this one would count all the instructor's processes
        limits["RLIMIT_NPROC"] = MAX_PROCESSES
    return [
        *jail,
        sys.executable,
        "-P",
        "-m",
        f"{__package__}.{module}",
        json.dumps([seconds, limits]),
    ]


def environment(home: str) -> dict[str, str]:
    """The environment variables of a process. The instructor's own may hold secrets."""
    names = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), home)
    names |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONUTF8"), "1")
    names |= {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join(map(str, [*_site_folders(), PACKAGE.parent])),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
    }
    if sys.platform == "win32":
        names["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    return names


def _no_sandbox(cause: str) -> ValueError:
    advice = tr(
        "Students' code runs only inside this sandbox. On Linux, install version 0.8 or later "
        "(`sudo apt install bubblewrap`) and allow it user namespaces. On Windows or macOS, "
        "grade in WSL, in a Linux container or on your JupyterHub. To run students' code with "
        "full access to your files and network, pass --unisolated."
    )
    return ValueError(join_sentences([cause, advice]))


def _site_folders() -> list[Path]:
    folders = [site.getusersitepackages(), *site.getsitepackages()]
    return [Path(folder) for folder in folders if folder in sys.path]


def _needed_paths() -> set[Path]:
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    if Path(sys.executable).is_symlink():  # uv links through a folder named for the minor version
        prefixes.add(Path(sys.executable).readlink().parent.parent)
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    paths = {prefix / part for prefix in prefixes if prefix.is_absolute() for part in parts}
    paths |= {PACKAGE, *_site_folders(), *map(Path, _SYSTEM)}
    return {path for path in paths if path.exists()}
