#!/usr/bin/env python3
"""Times PyTorch, torch.compile, cuDNN and QuACK beside cudacompat, by the method of bench/timing.h.

Run it in the build directory. Arguments that are not listed here go to bench/launchers, which
chooses the problems and times the library, the floor and CUB in the same run.
"""

import argparse
import importlib.util
import math
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

import peer_calls
import peer_report
import torch
from peer_problems import DTYPES, Problem, make_inputs
from peer_report import Row
from peer_timing import (
    Inputs,
    Kernel,
    Result,
    gpu_to_itself,
    is_close,
    rotated_copies,
    start_process,
    time_kernel,
)
from peer_torch import torch_kernel

COMPILE_MODES = {"compile": "default", "autotune": "max-autotune-no-cudagraphs"}
PEERS = ["ctypes", "eager", "cudnn", "quack", *COMPILE_MODES]
COMPILING_PEERS = ["quack", *COMPILE_MODES]
TAKES = {"cudnn": peer_calls.cudnn_takes, "quack": peer_calls.quack_takes}
MAX_WORKERS = 15


def reference(p: Problem, inputs: Inputs) -> Result:
    """Eager PyTorch, in f32 at least."""
    wide = {k: x.to(p.working_dtype) if x.is_floating_point() else x for k, x in inputs.items()}
    dtype = p.working_dtype if p.output_dtype.is_floating_point else p.output_dtype
    return torch_kernel(p, dtype)(wide)


def kernel_of(peer: str, p: Problem, library: str) -> Kernel:
    if peer == "ctypes":
        return peer_calls.cudacompat_kernel(p, library)
    if peer == "cudnn":
        return peer_calls.cudnn_kernel(p)
    with gpu_to_itself():
        kernel = peer_calls.quack_kernel(p) if peer == "quack" else torch_kernel(p, p.output_dtype)
        example = make_inputs(p)
    if peer in COMPILE_MODES:
        torch.compiler.reset()
        kernel = torch.compile(kernel, mode=COMPILE_MODES[peer], dynamic=False, fullgraph=True)
    if peer in COMPILING_PEERS:
        kernel(example)
    return kernel


def time_and_check(kernel: Kernel, p: Problem) -> float:
    copies = rotated_copies(lambda: make_inputs(p), math.prod(p.shape) * DTYPES[p.dtype].itemsize)
    microseconds, result = time_kernel(kernel, copies)
    if not is_close(result, reference(p, copies[0])):
        raise ValueError(f"a wrong result, in {microseconds:.2f} us")
    return microseconds


def time_peer(peer: str, text: str, library: str) -> float:
    """NaN, with a message, if the peer fails or is wrong."""
    p = Problem.parse(text)
    try:
        kernel = kernel_of(peer, p, library)
        with gpu_to_itself():
            microseconds = time_and_check(kernel, p)
            torch.cuda.empty_cache()
    except Exception as error:
        print(f"{peer} failed on '{text}': {error!r:.300}", file=sys.stderr)
        return math.nan
    return microseconds


def time_peers(rows: list[Row], peers: list[str], library: str) -> Iterator[tuple[Row, str, float]]:
    jobs = [
        (row, peer)
        for row in rows
        for peer in peers
        if peer not in TAKES or TAKES[peer](Problem.parse(row["problem"]))
    ]
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    workers = min(max(len(os.sched_getaffinity(0)) - 1, 1), MAX_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_process) as pool:
        compiling = {
            pool.submit(time_peer, peer, row["problem"], library): (row, peer)
            for row, peer in jobs
            if peer in COMPILING_PEERS
        }
        start_process()
        for row, peer in jobs:
            if peer not in COMPILING_PEERS:
                yield row, peer, time_peer(peer, row["problem"], library)
        for future in as_completed(compiling):
            if error := future.exception():
                print(f"a compiling process failed: {error!r}", file=sys.stderr)
            yield *compiling[future], math.nan if error else future.result()


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--benchmark", default="bench/launchers", help="default: %(default)s")
    parser.add_argument("--library", default=".libs/libcudacompat.so", help="default: %(default)s")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("peers"),
        help="writes OUT.csv, OUT.md and, with --sweep, OUT.svg (default: %(default)s)",
    )
    parser.add_argument(
        "--peers",
        type=lambda text: text.lower().replace(",", " ").split(),
        default=PEERS,
        help=f"some of {','.join(PEERS)}; ctypes is this library, timed as the peers are",
    )
    arguments, rest = parser.parse_known_args()
    if unknown := set(arguments.peers) - set(PEERS):
        parser.error(f"--peers takes {', '.join(PEERS)}, not {', '.join(unknown)}")
    if {"--tune", "--host", "--once"} & set(rest):
        parser.error("--tune, --host and --once have no peers: pass them to bench/launchers")
    if "quack" in arguments.peers and not importlib.util.find_spec("quack"):
        print(
            "Skipping QuACK, which is not installed: pip install quack-kernels==0.2.2",
            file=sys.stderr,
        )
        arguments.peers = [peer for peer in arguments.peers if peer != "quack"]
    return arguments, rest


def main() -> int:
    arguments, rest = parse_arguments()
    ours, table = (Path(f"{arguments.out}{suffix}") for suffix in ("-launchers.csv", ".csv"))
    ours.unlink(missing_ok=True)
    status = subprocess.run([arguments.benchmark, "--csv", ours, *rest], check=False).returncode
    if not ours.exists():
        return status
    all_rows = peer_report.read_rows(ours)
    # Of a sweep, the peers get the powers of two: compiling for every length takes too long.
    rows = [r for r in all_rows if "--sweep" not in rest or int(r["axis"]).bit_count() == 1]
    started = time.monotonic()
    for row, peer, microseconds in time_peers(
        rows, arguments.peers, os.path.abspath(arguments.library)
    ):
        row[f"{peer}_us"] = f"{microseconds:.3f}"
        progress = f"{time.monotonic() - started:4.0f} s  {row['name']:16}{peer:9}"
        print(f"{progress}{microseconds:9.2f}  ours {row['us']}", flush=True)
        peer_report.write_rows(table, all_rows)

    setting = f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}"
    report = peer_report.markdown(rows, setting)
    print(report)
    Path(f"{arguments.out}.md").write_text(report)
    if "--sweep" in rest:
        Path(f"{arguments.out}.svg").write_text(peer_report.plot(all_rows, setting))
    return int(status != 0 or any(row.get("ctypes_us") == "nan" for row in rows))


if __name__ == "__main__":
    sys.exit(main())
