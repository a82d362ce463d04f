"""Run many submissions side by side, and keep the runs so that none is repeated."""

import contextlib
import hashlib
import json
import os
import queue
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from fuzzylab._validation import join_sentences, tr
from fuzzylab._validation.files import replacing
from fuzzylab.course.grading.assignment import Assignment
from fuzzylab.course.grading.results import Result
from fuzzylab.course.grading.running import Runner
from fuzzylab.course.grading.scoring import Run, score
from fuzzylab.course.grading.texts import from_json, shown, to_json
from fuzzylab.course.grading.work import Step, Work, solved

MAX_AT_ONCE = 4


def run_all(
    assignment: Assignment, results: list[Result], jail: list[str], seconds: float, cache: Path
) -> None:
    """Run each submission, unless the same cells have already been run in the same way."""

    def saved(work: Work) -> Path:
        steps = [step._replace(problem=step.problem.name) for step in work.steps]  # type: ignore[arg-type]
        texts = to_json([[p.title, sorted(p.messages.values())] for p in assignment.problems])
        recipe = json.dumps([steps, texts, seconds, bool(jail), version("fuzzylab-course")])
        return cache / f"{hashlib.sha256(recipe.encode()).hexdigest()[:32]}.json"

    works = {saved(r.work): r.work for r in results if r.work and not saved(r.work).exists()}
    if works:
        check_solution(assignment, jail, max(seconds, 20))
        cache.mkdir(parents=True, exist_ok=True)
        _run_and_save(works, jail, seconds)
    for result in results:
        if result.work:
            run = Run(**json.loads(saved(result.work).read_bytes(), object_hook=from_json))
            result.points = run.points
            result.faults = {name: list(map(tuple, each)) for name, each in run.faults.items()}  # type: ignore[arg-type]
            result.flags = run.flags | result.flags


def check_solution(assignment: Assignment, jail: list[str], seconds: float) -> None:
    """Stop unless the source earns full marks. A broken test or sandbox would fail everyone."""
    work = solved(assignment, "instructor")
    if jail:
        # Outside the sandbox Python can save its compiled modules, which speeds up later runs.
        cells = [step for step in work.steps if not step.test]
        with contextlib.closing(Runner([], seconds)) as runner:
            runner.run([*cells, Step("quiet", assignment.problems[0], "import matplotlib.pyplot")])
    with contextlib.closing(Runner(jail, seconds)) as runner:
        run = score(work, runner)
    for problem in assignment.problems:
        if not problem.written and run.points[problem.name] != problem.points:
            path, name, most = assignment.path, problem.name, problem.points
            points, faults = run.points[name], join_sentences(shown(t) for _, t in run.faults[name])
            raise ValueError(
                tr(
                    "Nobody was graded, because the solution in {path} earns {points:g} of "
                    "{most:g} for {name!r}. {faults} Run it in JupyterLab and fix it. If "
                    'it passes there, see "What a test can see" in docs/grading.md.',
                    path=path,
                    points=points,
                    most=most,
                    name=name,
                    faults=faults,
                )
            )


def _run_and_save(works: dict[Path, Work], jail: list[str], seconds: float) -> None:
    runners = [Runner(jail, seconds) for _ in range(min(os.cpu_count() or 1, MAX_AT_ONCE))]
    idle: queue.SimpleQueue[Runner] = queue.SimpleQueue()
    for runner in runners:
        idle.put(runner)

    def run(work: Work) -> Run:
        runner = idle.get()
        try:
            return score(work, runner)
        finally:
            idle.put(runner)

    pool = ThreadPoolExecutor(len(runners))
    try:
        paths = {pool.submit(run, work): path for path, work in works.items()}
        # Saved from this thread, so that a run which Ctrl-C cuts short is never kept.
        for done in tqdm(as_completed(paths), tr("Grading"), len(paths), unit=tr(" notebooks")):
            with replacing(paths[done]) as draft:
                draft.write_text(json.dumps(to_json(vars(done.result()))), encoding="utf-8")
    finally:
        pool.shutdown(cancel_futures=True)
        for runner in runners:
            runner.close()
