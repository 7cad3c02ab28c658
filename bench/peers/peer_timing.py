"""Times and checks a function of tensors, by the method of bench/timing.h."""

import contextlib
import fcntl
import functools
import itertools
import math
import os
import statistics
import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

import torch
from torch import Tensor

Inputs = dict[str, Tensor]
Result: TypeAlias = Tensor | tuple[Tensor, ...]
Kernel = Callable[[Inputs], Result]

ROTATED_BYTES = 256 << 20
MIN_CALLS, MAX_COPIES, REPLAYS = 16, 64, 9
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


def time_kernel(kernel: Kernel, copies: list[Inputs]) -> tuple[float, Result]:
    """Microseconds for one call, and the last timed result for the first copy."""
    counter = torch.zeros(1)
    kernel(copies[0])
    torch.cuda.synchronize()
    started = time.perf_counter()
    kernel(copies[0])
    torch.cuda.synchronize()
    slow = time.perf_counter() - started > SLOW_MICROSECONDS / 1e6
    calls = len(copies) if slow else math.ceil(MIN_CALLS / len(copies)) * len(copies)
    outputs: dict[int, Result] = {}

    def record(with_calls: bool) -> None:
        for i in range(calls):
            if with_calls:
                outputs[i % len(copies)] = kernel(copies[i % len(copies)])
            counter.fill_(1)

    total = time_graph(lambda: record(True), 3 if slow else REPLAYS)
    return (total - time_graph(lambda: record(False), REPLAYS)) / calls, outputs[0]


def rotated_copies(make: Callable[[], Inputs], input_bytes: int) -> list[Inputs]:
    """Enough inputs that a call finds none of its own in the cache."""
    return [make() for _ in range(min(max(math.ceil(ROTATED_BYTES / input_bytes), 2), MAX_COPIES))]


def is_close(got: Result, right: Result) -> bool:
    """Loosely, since eager PyTorch rounds each step to 16 bits. The library's own bounds are
    checked by bench/launchers."""
    if isinstance(got, tuple) or isinstance(right, tuple):
        return all(itertools.starmap(is_close, zip(got, right, strict=True)))
    if not got.is_floating_point():
        return bool(torch.equal(got, right))
    limits = torch.finfo(got.dtype)
    right = right.to(got.dtype).to(right.dtype)
    got = got.to(right.dtype)
    error = torch.where(got == right, 0, got - right).norm()
    floor = limits.smallest_normal * limits.eps * math.sqrt(got.numel())
    size = right.nan_to_num(0, 0, 0).norm()
    return bool(error <= max(4 * limits.eps, 1e-3) * size + floor)
