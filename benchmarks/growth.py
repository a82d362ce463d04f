"""Work that has no peer, at a usual size and at ten times that."""

import contextlib
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

import fuzzylab as fl

from . import measuring
from .inference import Design, our_system
from .measuring import Job, duration, size, times
from .samples import blobs, surface, uniform

#: Growth counts as in proportion up to this factor, since larger tables fall out of the cache.
ALLOWANCE = 2


class Work(NamedTuple):
    """`prepare(n)` makes the job. Its time and memory should grow as these powers of n."""

    name: str
    prepare: Callable[[int], Job]
    n: int
    powers: tuple[int, int] = (1, 1)


def network(kind: str, n: int) -> Job:
    return partial(getattr(fl, kind)(epochs=100, progress=False).fit, *surface(n, 2))


def on_blobs(function: Callable[..., Any], n: int) -> Job:
    return partial(function, blobs(n, 4, 5))


def index(name: str, n: int) -> Job:
    X = blobs(n, 4, 5)
    model = fl.FuzzyCMeans(5).fit(X)
    U, V = model.memberships_, model.cluster_centers_
    arguments = {"xie_beni": (X, U, V), "fuzzy_silhouette": (X, U)}.get(name, (U,))
    return partial(getattr(fl, name), *arguments)


def similarity(method: str, n: int) -> Job:
    return partial(fl.similarity, uniform(n, 10), method)


def one_way_closure(n: int) -> Job:
    return partial(fl.transitive_closure, uniform(n, n))


def reading(suffix: str, n: int) -> Job:
    path, table = Path(f"{n}{suffix}"), pd.DataFrame(uniform(n, 8).round(4), columns=[*"abcdefgh"])
    (table.to_excel if suffix == ".xlsx" else table.to_csv)(path, index=False)
    return partial(fl.read_table, path)


def plot(name: str, n: int) -> Job:
    """Make a figure and render it as a notebook does."""
    arguments = {
        "heatmap": lambda: [fl.similarity(uniform(n, 4))],
        "dendrogram": lambda: [fl.EquivalenceClustering().fit(uniform(n, 4)), 0.8],
        "class_map": lambda: [uniform(n, 2), [k % 5 for k in range(n)]],
        "surface": lambda: [our_system(Design("Mamdani", "gaussian"))],
        "learning_curve": lambda: [fl.ANFIS(epochs=n).fit(*surface(100, 2))],
    }[name]()
    options = {"grid": round(n**0.5)} if name == "surface" else {}
    return lambda: getattr(fl.plots, name)(*arguments, **options)._repr_mimebundle_()


GUSTAFSON_KESSEL = fl.FuzzyCMeans(5, max_iter=30, tol=0, distance="gustafson_kessel")
MEASURES = "arithmetic_min geometric_min dot cosine correlation exponential hamming euclidean"
WORK = [
    Work("Standard network, 100 epochs, rows", partial(network, "StandardNetwork"), 400),
    Work("Takagi–Sugeno network, 100 epochs, rows", partial(network, "TakagiSugenoNetwork"), 400),
    Work("Gustafson–Kessel, 30 iterations, rows", partial(on_blobs, GUSTAFSON_KESSEL.fit), 2000),
    *(
        Work(f"`{name}`, rows", partial(index, name), 10_000)
        for name in ("partition_coefficient", "partition_entropy", "xie_beni")
    ),
    Work("`fuzzy_silhouette`, rows", partial(index, "fuzzy_silhouette"), 1000, (2, 1)),
    Work(
        "`compare_cluster_counts`, rows", partial(on_blobs, fl.compare_cluster_counts), 300, (2, 1)
    ),
    *(
        Work(f"Similarity `{method}`, rows", partial(similarity, method), 200, (2, 2))
        for method in [*MEASURES.split(), "chebyshev"]
    ),
    Work("Closure of an asymmetric matrix, rows", one_way_closure, 100, (3, 2)),
    Work("`read_table`, CSV, rows of 8", partial(reading, ".csv"), 5000),
    Work("`read_table`, xlsx, rows of 8", partial(reading, ".xlsx"), 1000),
    Work("`plots.heatmap`, rows", partial(plot, "heatmap"), 100, (2, 2)),
    Work("`plots.dendrogram`, objects", partial(plot, "dendrogram"), 150),
    Work("`plots.class_map`, objects", partial(plot, "class_map"), 150),
    Work("`plots.surface`, points", partial(plot, "surface"), 1681),
    Work("`plots.learning_curve`, epochs", partial(plot, "learning_curve"), 100),
]


def measure(work: Work) -> tuple[list[float], list[int]]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        jobs = [work.prepare(work.n), work.prepare(10 * work.n)]
        for job in jobs:
            job()
        return measuring.best_times(*jobs), [measuring.peak_memory(job) for job in jobs]


def report() -> None:
    measuring.header("Work, counted in", "Sizes", "Time", "Growth", "Memory", "Growth", "Target")
    for work in WORK:
        (t, T), (m, M) = measuring.in_fresh_process(measure, work)
        time_need, memory_need = (10**power for power in work.powers)
        met = T / t <= ALLOWANCE * time_need and M / m <= ALLOWANCE * memory_need
        measuring.row(
            work.name,
            f"{work.n:,} → {10 * work.n:,}",
            f"{duration(t)} → {duration(T)}",
            times(T / t),
            f"{size(m)} → {size(M)}",
            times(M / m),
            measuring.verdict(f"about {time_need:,}× and {memory_need}×", met),
        )
