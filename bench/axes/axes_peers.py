#!/usr/bin/env python3
"""Times PyTorch and torch.compile beside cudacompat_reduce_axes, and prints a Markdown table.

Run it in the build directory. Arguments that are not listed here go to bench/axes/axes, which
chooses the views and times the library and the floor.
"""

import argparse
import csv
import math
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

sys.path.append(str(Path(__file__).parents[1] / "peers"))

from peer_problems import DTYPES
from peer_timing import (
    Inputs,
    Kernel,
    gpu_to_itself,
    is_close,
    rotated_copies,
    start_process,
    time_kernel,
)

PEERS = {"eager": "PyTorch", "compile": "torch.compile"}


def flattened(x: Tensor, axes: list[int]) -> Tensor:
    """PyTorch's argmax takes one dimension, or all."""
    return x.movedim(axes, list(range(-len(axes), 0))).flatten(-len(axes))


OPERATIONS: dict[str, Callable[[Tensor, list[int]], Tensor]] = {
    "sum": torch.sum,
    "mean": torch.mean,
    "max": torch.amax,
    "min": torch.amin,
    "argmax": lambda x, axes: flattened(x, axes).argmax(-1),
    "argmin": lambda x, axes: flattened(x, axes).argmin(-1),
    "logsumexp": torch.logsumexp,
    "sum_abs": lambda x, axes: torch.linalg.vector_norm(x, 1, axes),
    "sum_squares": lambda x, axes: torch.linalg.vector_norm(x, 2, axes).square(),
    "max_abs": lambda x, axes: torch.linalg.vector_norm(x, math.inf, axes),
}


def measure(peer: str, view: str) -> float:
    name, dtype, layout = view.split()
    sizes, axes, strides = (
        [int(n) for n in part.replace("x", ",").split(",")] for part in layout.split("/")
    )

    def make() -> Inputs:
        length = 1 + sum((size - 1) * stride for size, stride in zip(sizes, strides, strict=True))
        storage = torch.empty(length).uniform_(-4, 4).to(DTYPES[dtype])
        return {"in": storage.as_strided(sizes, strides)}

    def eager(inputs: Inputs) -> Tensor:
        return OPERATIONS[name](inputs["in"], axes).contiguous()

    kernel: Kernel = eager
    if peer == "compile":
        torch.compiler.reset()
        kernel = torch.compile(eager, dynamic=False, fullgraph=True)
        with gpu_to_itself():
            example = make()
        kernel(example)
    with gpu_to_itself():
        copies = rotated_copies(make, math.prod(sizes) * DTYPES[dtype].itemsize)
        microseconds, result = time_kernel(kernel, copies)
        if not is_close(result, eager({"in": copies[0]["in"].double()})):
            raise ValueError(f"a wrong result, in {microseconds:.2f} us")
    return microseconds


def time_peer(peer: str, view: str) -> float:
    """NaN, with a message, if the peer fails or is wrong. None of them has negative strides."""
    try:
        return measure(peer, view)
    except Exception as error:
        print(f"{peer} failed on '{view}': {error!r:.300}", file=sys.stderr)
        return math.nan


def print_table(rows: list[dict[str, str]], columns: dict[str, list[float]]) -> None:
    floors = [float(row["floor_us"]) for row in rows]
    print(f"| View | {' | '.join(columns)} | Floor |\n|---|{'--:|' * (len(columns) + 1)}")
    for group in dict.fromkeys(row["group"] for row in rows):
        members = [i for i, row in enumerate(rows) if row["group"] == group]
        for i in members:
            cells = " | ".join(f"{times[i]:.1f}" for times in [*columns.values(), floors])
            print(f"| `{rows[i]['view']}` | {cells} |")
        shared = [i for i in members if not any(math.isnan(times[i]) for times in columns.values())]
        means = (
            statistics.geometric_mean([times[i] / floors[i] for i in shared] or [math.nan])
            for times in columns.values()
        )
        cells = " | ".join(f"{mean:.2f}" for mean in means)
        print(f"| {len(shared)} of {group}, over the floor | {cells} | |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--benchmark", default="bench/axes/axes", help="default: %(default)s")
    parser.add_argument("--peers", nargs="+", type=str.lower, choices=PEERS, default=list(PEERS))
    arguments, rest = parser.parse_known_args()
    with tempfile.NamedTemporaryFile("r") as ours:
        command = [arguments.benchmark, "--csv", ours.name, *rest]
        if status := subprocess.run(command, check=False).returncode:
            return status
        rows = list(csv.DictReader(ours))

    columns = {"cudacompat": [float(row["us"]) for row in rows]}
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    workers = min(len(os.sched_getaffinity(0)), 14) if "compile" in arguments.peers else 1
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_process) as pool:
        for peer in arguments.peers:
            views = [row["view"] for row in rows]
            columns[PEERS[peer]] = list(pool.map(time_peer, [peer] * len(rows), views))
    print_table(rows, columns)
    return 0


if __name__ == "__main__":
    sys.exit(main())
