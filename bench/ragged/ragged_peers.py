#!/usr/bin/env python3
"""Times ragged rows: cudacompat, the floor, CUB, PyTorch and torch.compile.

Run it in the build directory. The method is that of bench/timing.h.
"""

import argparse
import math
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch
from ragged_problems import DTYPES, LISTED, Ragged, draw
from torch import Tensor

sys.path.append(str(Path(__file__).parents[1] / "peers"))
from peer_timing import Inputs, Kernel, gpu_to_itself, rotated_copies, start_process, time_kernel

TORCH_PEERS = ["segment", "scatter", "compiled segment", "compiled scatter"]
PEERS = ["CUB", *TORCH_PEERS]
MAX_WORKERS = 15
SLOW_MICROSECONDS = 5000  # atomics on one row can take seconds, and then one call is enough
Times = dict[str, float]


def torch_kernel(p: Ragged, by_segments: bool) -> Kernel:
    """With torch.segment_reduce, or with scatter_reduce. Each step's row is given ready-made."""

    def reduce(t: Inputs, x: Tensor, operation: str) -> Tensor:
        if by_segments:
            return torch.segment_reduce(x, operation, offsets=t["offsets"], unsafe=True)
        index = t["rows"] if p.inner == 1 else t["rows"][:, None].expand_as(x)
        start = x.new_full((p.rows, *x.shape[1:]), -math.inf if operation == "max" else 0)
        name = "amax" if operation == "max" else operation
        return start.scatter_reduce_(0, index, x, name, include_self=operation != "mean")

    def run(t: Inputs) -> Tensor:
        if not p.operation.endswith("softmax"):
            return reduce(t, t["in"], p.operation)
        gaps = t["in"] - reduce(t, t["in"], "max")[t["rows"]]
        powers = gaps.exp()
        sums = reduce(t, powers, "sum")
        if p.operation == "log_softmax":
            return gaps - sums.log()[t["rows"]]
        return powers / sums[t["rows"]]

    return run


def time_once(kernel: Kernel, inputs: Inputs) -> float:
    """Microseconds for a second call."""
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    kernel(inputs)
    start.record()
    kernel(inputs)
    end.record()
    end.synchronize()
    return 1000 * float(start.elapsed_time(end))


def time_torch(p: Ragged, peer: str) -> float:
    """NaN, with a message, if it fails. Its result is not held to any bound: PyTorch's sums lose
    most of their digits on long rows."""
    offsets = p.offsets()
    total = int(offsets[-1])
    shape = (total,) if p.inner == 1 else (total, p.inner)

    def make() -> Inputs:
        on_gpu = offsets.cuda()
        rows = torch.searchsorted(on_gpu[1:], torch.arange(total), right=True)
        return {"in": torch.randn(shape, dtype=DTYPES[p.dtype]), "offsets": on_gpu, "rows": rows}

    kernel = torch_kernel(p, peer.endswith("segment"))
    try:
        if peer.startswith("compiled"):
            torch.compiler.reset()
            kernel = torch.compile(kernel, dynamic=False, fullgraph=True)
            with gpu_to_itself():
                example = make()
            kernel(example)
            del example
        with gpu_to_itself():
            microseconds = time_once(kernel, make())
            if microseconds < SLOW_MICROSECONDS:
                copies = rotated_copies(make, math.prod(shape) * DTYPES[p.dtype].itemsize)
                microseconds = time_kernel(kernel, copies)[0]
                del copies
            torch.cuda.empty_cache()
        return microseconds
    except Exception as error:
        print(f"{peer} failed on {p}: {error!r:.300}", file=sys.stderr)
        return math.nan


def time_natively(problems: list[Ragged], benchmark: str) -> list[Times]:
    with tempfile.TemporaryDirectory() as folder:
        command = [benchmark]
        for i, p in enumerate(problems):
            offsets = p.offsets()
            offsets.numpy().tofile(f"{folder}/{i}")
            command += [p.text(int(offsets[-1])), f"{folder}/{i}"]
        lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    names = ["cudacompat", "Floor", "CUB"]
    return [dict(zip(names, map(float, line.split()), strict=True)) for line in lines.splitlines()]


def add_torch_times(problems: list[Ragged], times: list[Times], peers: list[str]) -> None:
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    workers = min(max(len(os.sched_getaffinity(0)) - 1, 1), MAX_WORKERS)
    # A lone segment_reduce compiles to itself.
    jobs = [
        (p, row, peer)
        for p, row in zip(problems, times, strict=True)
        for peer in peers
        if peer != "compiled segment" or p.operation.endswith("softmax")
    ]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_process) as pool:
        futures = [pool.submit(time_torch, p, peer) for p, _, peer in jobs]
        for (p, row, peer), future in zip(jobs, futures, strict=True):
            row[peer] = future.result()
            print(f"{row[peer]:10.1f} {peer}: {p}", file=sys.stderr, flush=True)


def report(title: str, problems: list[Ragged], times: list[Times]) -> None:
    columns = ["cudacompat", "Floor", *PEERS]
    print(f"\n## {title}\n\n| Work | Rows | Lengths | inner | {' | '.join(columns)} | Gain |")
    print("|---|--:|---|--:|" + "--:|" * (len(columns) + 1))
    gains = []
    for p, row in zip(problems, times, strict=True):
        known = {name: time for name, time in row.items() if not math.isnan(time)}
        best = min((known[peer] for peer in PEERS if peer in known), default=math.nan)
        gains.append(best / row["cudacompat"])
        cells = [f"{p.operation} {p.dtype}", str(p.rows), p.describe_lengths(), str(p.inner)]
        cells += [f"{known[name]:.1f}" if name in known else "" for name in columns]
        print(f"| {' | '.join(cells)} | {gains[-1]:.2f} |")
    gains = [gain for gain in gains if not math.isnan(gain)] or [math.nan]
    of_floor = statistics.geometric_mean(row["cudacompat"] / row["Floor"] for row in times)
    print(
        f"\n{of_floor:.2f} times the floor. Gain over the best peer: "
        f"{math.prod(gains) ** (1 / len(gains)):.2f}, at least {min(gains):.2f}, "
        f"under 1 on {sum(gain < 1 for gain in gains)}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--benchmark", default="bench/ragged/ragged", help="default: %(default)s")
    parser.add_argument("--random", type=int, default=0, help="adds so many random problems")
    parser.add_argument("--seed", type=int, default=1, help="of those (default: %(default)s)")
    parser.add_argument("--no-compile", action="store_true", help="leaves out torch.compile")
    parser.add_argument("--no-torch", action="store_true", help="times no peer but CUB")
    arguments = parser.parse_args()
    problems = LISTED + [draw(arguments.seed, i) for i in range(arguments.random)]
    times = time_natively(problems, arguments.benchmark)
    if not arguments.no_torch:
        add_torch_times(problems, times, TORCH_PEERS[:2] if arguments.no_compile else TORCH_PEERS)

    print(f"Microseconds on {torch.cuda.get_device_name()}, with PyTorch {torch.__version__}.")
    report("Listed problems", LISTED, times[: len(LISTED)])
    if arguments.random > 0:
        report("Random problems", problems[len(LISTED) :], times[len(LISTED) :])


if __name__ == "__main__":
    main()
