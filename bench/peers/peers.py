#!/usr/bin/env python3
"""Times PyTorch, torch.compile and cuDNN beside cudacompat, by the method of bench/timing.h.

Run it in the build directory. Arguments that are not listed here go to bench/launchers, which
chooses the problems and times the library, the floor and CUB in the same run.
"""

import argparse
import contextlib
import ctypes
import fcntl
import functools
import itertools
import math
import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

import peer_calls
import peer_report
import torch
from peer_calls import Inputs, Kernel, Problem
from peer_report import Row
from torch import Tensor

COMPILE_MODES = {"compile": "default", "autotune": "max-autotune-no-cudagraphs"}
PEERS = ["ctypes", "eager", "cudnn", *COMPILE_MODES]
ROTATED_BYTES = 256 << 20
MIN_CALLS, MAX_COPIES, REPLAYS, MAX_WORKERS = 16, 64, 9, 15
SLOW_MICROSECONDS = 1000  # a call this slow is timed well enough by fewer calls and replays


@functools.cache
def lock_file() -> int:
    return os.open(__file__, os.O_RDONLY)


@contextlib.contextmanager
def gpu_to_itself() -> Iterator[None]:
    """Compiling takes most of the time, so many processes do it, and take turns on the GPU."""
    fcntl.flock(lock_file(), fcntl.LOCK_EX)
    try:
        yield
        torch.cuda.synchronize()
    finally:
        fcntl.flock(lock_file(), fcntl.LOCK_UN)


def start_process() -> None:
    from torch._inductor.runtime.triton_heuristics import CachingAutotuner

    # torch.compile picks among its kernels by timing them.
    CachingAutotuner.bench = gpu_to_itself()(CachingAutotuner.bench)
    torch.set_default_device("cuda")
    torch.cuda.set_stream(torch.cuda.Stream())


def time_graph(record: Callable[[], None], replays: int) -> float:
    """Microseconds for the median replay."""
    graph = torch.cuda.CUDAGraph()
    graph.capture_begin()
    try:
        record()
    finally:
        graph.capture_end()
    events = [torch.cuda.Event(enable_timing=True) for _ in range(replays + 1)]
    for event in events:
        graph.replay()
        event.record()
    torch.cuda.synchronize()
    return 1000 * float(statistics.median(a.elapsed_time(b) for a, b in itertools.pairwise(events)))


def time_kernel(kernel: Kernel, copies: list[Inputs]) -> tuple[float, Tensor]:
    """Microseconds for one call, and the last timed result for the first copy."""
    counter = torch.zeros(1)
    kernel(copies[0])
    torch.cuda.synchronize()
    started = time.perf_counter()
    kernel(copies[0])
    torch.cuda.synchronize()
    slow = time.perf_counter() - started > SLOW_MICROSECONDS / 1e6
    calls = len(copies) if slow else math.ceil(MIN_CALLS / len(copies)) * len(copies)
    outputs: dict[int, Tensor] = {}

    def record(with_calls: bool) -> None:
        for i in range(calls):
            if with_calls:
                outputs[i % len(copies)] = kernel(copies[i % len(copies)])
            counter.fill_(1)

    total = time_graph(lambda: record(True), 3 if slow else REPLAYS)
    return (total - time_graph(lambda: record(False), REPLAYS)) / calls, outputs[0]


def reference(p: Problem, inputs: Inputs) -> Tensor:
    """Eager PyTorch, in f32 at least."""
    wide = {k: x.to(p.working_dtype) if x.is_floating_point() else x for k, x in inputs.items()}
    dtype = p.working_dtype if p.output_dtype.is_floating_point else p.output_dtype
    return peer_calls.torch_kernel(p, dtype)(wide)


def is_close(got: Tensor, right: Tensor) -> bool:
    """Loosely, since eager PyTorch rounds each step to 16 bits. The library's own bounds are
    checked by bench/launchers."""
    if not got.is_floating_point():
        return bool(torch.equal(got, right))
    limits = torch.finfo(got.dtype)
    right = right.to(got.dtype).to(right.dtype)
    got = got.to(right.dtype)
    error = torch.where(got == right, 0, got - right).norm()
    floor = limits.smallest_normal * limits.eps * math.sqrt(got.numel())
    size = right.nan_to_num(0, 0, 0).norm()
    return bool(error <= max(4 * limits.eps, 1e-3) * size + floor)


def kernel_of(peer: str, p: Problem, library: str) -> Kernel:
    if peer == "ctypes":
        return peer_calls.cudacompat_kernel(p, ctypes.CDLL(library))
    if peer == "cudnn":
        return peer_calls.cudnn_kernel(p)
    with gpu_to_itself():
        kernel = peer_calls.torch_kernel(p, p.output_dtype)
        example = peer_calls.make_inputs(p)
    if peer in COMPILE_MODES:
        torch.compiler.reset()
        kernel = torch.compile(kernel, mode=COMPILE_MODES[peer], dynamic=False, fullgraph=True)
        kernel(example)
    return kernel


def time_and_check(kernel: Kernel, p: Problem) -> float:
    in_bytes = math.prod(p.shape) * peer_calls.DTYPES[p.dtype].itemsize
    count = min(max(math.ceil(ROTATED_BYTES / in_bytes), 2), MAX_COPIES)
    copies = [peer_calls.make_inputs(p) for _ in range(count)]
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
    jobs = [(row, peer) for row in rows for peer in peers]
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    workers = min(max(len(os.sched_getaffinity(0)) - 1, 1), MAX_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_process) as pool:
        compiling = {
            pool.submit(time_peer, peer, row["problem"], library): (row, peer)
            for row, peer in jobs
            if peer in COMPILE_MODES
        }
        start_process()
        for row, peer in jobs:
            takes = peer != "cudnn" or peer_calls.cudnn_takes(Problem.parse(row["problem"]))
            if takes and peer not in COMPILE_MODES:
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
