"""Wall-clock time and peak memory, and how they are printed."""

import math
import multiprocessing
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

Job = Callable[[], Any]

#: Jobs take turns for at least this many rounds and seconds.
ROUNDS, SECONDS = 3, 0.6
#: A turn repeats a quick job for this many seconds, so that it runs from a warm cache.
TURN = 0.02


def in_fresh_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """The result of a call that inherits no cache or heap from the calls before it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def best_times(*jobs: Job) -> list[float]:
    """Each job's best time in seconds. They take turns, so that all meet the same disturbances."""
    rounds: list[list[float]] = []
    end = time.perf_counter() + SECONDS
    while len(rounds) < ROUNDS or time.perf_counter() < end:
        rounds.append([_turn(job) for job in jobs])
    return [min(times) for times in zip(*rounds, strict=True)]


def peak_memory(job: Job) -> int:
    """The most bytes that Python and NumPy hold at once for a job, its result included."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def header(*titles: str) -> None:
    row(*titles)
    print("|" + "---|" * len(titles))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def size(n_bytes: float) -> str:
    return f"{float(f'{n_bytes / 1e6:.2g}'):,g} MB" if n_bytes >= 1e5 else "< 0.1 MB"


def times(ratio: float) -> str:
    """Rounded down, so that a near miss never reads as the target."""
    return f"{math.floor(100 * ratio) / 100:.2f}×" if ratio < 10 else f"{math.floor(ratio):,}×"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def _turn(job: Job) -> float:
    start, calls = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < TURN or not calls:
        job()
        calls += 1
    return spent / calls
