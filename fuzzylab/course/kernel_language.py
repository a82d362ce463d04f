"""A Jupyter server extension that runs the English lessons in English, in a Chinese folder too.

Their code uses names such as "low", which the library would otherwise give in Chinese. A Chinese
lesson sets its own language, and any other notebook has the language of the folder.
"""

from pathlib import PurePosixPath
from typing import Any

from fuzzylab._validation.language import VARIABLE
from fuzzylab.course.workspace import LESSONS, edition


def is_english_lesson(path: str) -> bool:
    """Whether a notebook in the working folder is an English lesson, or a copy of one.

    >>> is_english_lesson("09_anfis-Copy1.ipynb"), is_english_lesson("zh/09_anfis.ipynb")
    (True, False)
    >>> is_english_lesson("09_my_data.ipynb")
    False
    """
    notebook = PurePosixPath(path)
    lessons = tuple(lesson.stem for lesson in LESSONS.glob("[0-9]*.ipynb"))
    return notebook.name.startswith(lessons) and edition("zh").name not in notebook.parts


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Wrap the method, and leave the class alone: a kernel gateway has its own."""
    usual = server.session_manager.get_kernel_env

    def get_kernel_env(path: str, name: str | None = None) -> dict[str, str]:
        # JupyterLab starts a kernel under a random path in the notebook's folder, with its name.
        notebook = str(PurePosixPath(path).parent / name) if name else path
        return usual(path, name) | ({VARIABLE: "en"} if is_english_lesson(notebook) else {})

    server.session_manager.get_kernel_env = get_kernel_env
