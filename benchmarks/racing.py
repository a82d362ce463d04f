"""One piece of work, done by fuzzylab and by a peer, which must agree on the answer."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from . import measuring
from .measuring import Job, duration, size, times, verdict

agree = partial(np.testing.assert_allclose, rtol=0, atol=1e-9, equal_nan=False)


class Pair(NamedTuple):
    """Both sides, ready to run. `check` raises an AssertionError unless their answers agree."""

    ours: Job
    theirs: Job
    check: Callable[[Any, Any], None] = agree


class Race(NamedTuple):
    """`prepare` makes the data, untimed. `speed_ups` and `most_bytes` are the targets."""

    work: str
    peer: str
    prepare: Callable[[], Pair]
    speed_ups: tuple[float, ...] = ()
    most_bytes: float | None = None


def run(races: Iterable[Race], sides: tuple[str, str] = ("fuzzylab", "Peer")) -> None:
    """Print a row for each race. The ratio is the second side's time over the first's."""
    measuring.header("Work", sides[0], "Memory", sides[1], "Time", "Memory", "Ratio", "Target")
    for race in races:
        try:
            (ours, theirs), (our_peak, their_peak) = measuring.in_fresh_process(_run, race.prepare)
        except AssertionError as error:
            sys.exit(f"{race.work}: the answer differs from that of {race.peer}.\n{error}")
        targets = [verdict(f"{target:g}×", theirs >= target * ours) for target in race.speed_ups]
        if race.most_bytes:
            targets.append(verdict(f"under {size(race.most_bytes)}", our_peak < race.most_bytes))
        figures = duration(ours), size(our_peak), race.peer, duration(theirs), size(their_peak)
        measuring.row(race.work, *figures, times(theirs / ours), "; ".join(targets))


def _run(prepare: Callable[[], Pair]) -> tuple[list[float], list[int]]:
    *jobs, check = prepare()
    check(*(job() for job in jobs))  # which also warms both sides
    return measuring.best_times(*jobs), [measuring.peak_memory(job) for job in jobs]
