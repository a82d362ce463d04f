"""Run a command in the course's locked environment, which is set up on first use.

python3 run.py fuzzylab start    open the course
python3 run.py pytest            run every test
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
PRIVATE = HERE / ".uv"


def find_uv() -> str:
    """The uv in .uv/, else the one on PATH, else a new one installed into .uv/."""
    search = os.pathsep.join([str(PRIVATE / "bin"), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=search):
        print(f"Installing uv into {PRIVATE}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            python = sys.executable
            # Debian's Python can come with pip and no venv; others have venv and no pip.
            if subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode:
                venv.create(folder, with_pip=True)
                python = str(Path(folder, "Scripts" if os.name == "nt" else "bin", "python"))
            install = ["install", "--quiet", "--no-user", "--upgrade", "--target", str(PRIVATE)]
            subprocess.run([python, "-m", "pip", *install, "uv"])
    return shutil.which("uv", path=search) or sys.exit(
        "Could not install uv. Check the network, or install uv yourself and run this again."
    )


def packages_for(command: list[str]) -> list[str]:
    """uv's options for what `command` needs. Only developers' commands get the test tools."""
    if command[0] != "fuzzylab":
        return []
    teaching = command[1:2] in (["assign"], ["grade"])
    return ["--no-dev", "--extra", "instructor"] if teaching else ["--no-dev"]


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    # Not --locked, which refuses to run if the user has set up a package mirror for uv.
    options = ["--frozen", "--project", str(HERE), *packages_for(sys.argv[1:])]
    command = [find_uv(), "run", *options, *sys.argv[1:]]
    os.environ.pop("VIRTUAL_ENV", None)  # uv would warn that it is not using it
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Leave Ctrl+C to the command, and wait for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main())
