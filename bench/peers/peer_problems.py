"""A problem of the benchmark, and its tensors."""

import math
from dataclasses import dataclass

import torch
from peer_timing import Inputs
from torch import Tensor

DTYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f64": torch.float64,
    "i32": torch.int32,
    "i64": torch.int64,
}


@dataclass
class Problem:
    """What bench/launchers describes as, say, "softmax f16 64x197x1 scale=0.125"."""

    operation: str
    dtype: str
    outer: int
    axis: int
    inner: int
    settings: dict[str, str]

    @staticmethod
    def parse(text: str) -> "Problem":
        operation, dtype, shape, *rest = text.split()
        outer, axis, inner = map(int, shape.split("x"))
        settings = dict(word.split("=") for word in rest)
        return Problem(operation, dtype, outer, axis, inner, settings)

    def number(self, name: str) -> int:
        return int(self.settings.get(name, 0))

    @property
    def scale(self) -> float:
        return float(self.settings.get("scale", 1))

    @property
    def softcap(self) -> float:
        return float(self.settings.get("softcap", 0))

    @property
    def shape(self) -> tuple[int, ...]:
        """Contiguous rows are batch x heads x queries x axis, so that masks broadcast."""
        if self.inner > 1:
            return (self.outer, self.axis, self.inner)
        heads, queries = self.number("heads") or 1, self.number("queries") or 1
        return (self.outer // heads // queries, heads, queries, self.axis)

    @property
    def dim(self) -> int:
        return 1 if self.inner > 1 else 3

    @property
    def row_shape(self) -> tuple[int, ...]:
        return tuple(1 if i == self.dim else n for i, n in enumerate(self.shape))

    @property
    def reduced_shape(self) -> tuple[int, ...]:
        return self.shape[: self.dim] + self.shape[self.dim + 1 :]

    @property
    def is_elementwise(self) -> bool:
        return self.operation.endswith(("softmax", "_backward", "_from_stats", "cross_entropy"))

    @property
    def is_loss(self) -> bool:
        return self.operation.startswith("cross_entropy")

    @property
    def working_dtype(self) -> torch.dtype:
        return torch.float64 if self.dtype == "f64" else torch.float32

    @property
    def output_dtype(self) -> torch.dtype:
        if self.number("i32_indices"):
            return torch.int32
        if self.operation.startswith("arg") or (self.operation, self.dtype[0]) == ("sum", "i"):
            return torch.int64
        if self.operation in ("softmax_stats", "cross_entropy_loss") or self.number("f32_output"):
            return self.working_dtype
        return DTYPES[self.dtype]


def placed(shape: tuple[int, ...], dtype: torch.dtype, offset: int, pitch: int) -> Tensor:
    """An uninitialised tensor at an offset from an aligned address, with a pitch for its rows."""
    padded = (*shape[:-1], pitch or shape[-1])
    storage = torch.empty(offset + math.prod(padded), dtype=dtype)
    return storage[offset:].view(padded)[..., : shape[-1]]


def make_inputs(p: Problem) -> Inputs:
    """Random data like that of bench/workload.c."""

    def filled(name: str, low: float, high: float) -> Tensor:
        x = placed(p.shape, DTYPES[p.dtype], p.number(f"{name}_offset"), p.number("in_pitch"))
        return x.uniform_(low, high) if x.is_floating_point() else x.random_(-(10**6), 10**6)

    ranges = {
        "softmax_backward": (0, 2 / p.axis),
        "log_softmax_backward": (-math.log(p.axis) - 2, -math.log(p.axis)),
    }
    inputs = {"in": filled("in", *ranges.get(p.operation, (-4, 4)))}
    if p.operation in ranges:
        inputs["dy"] = filled("dy", -4, 4)
    if p.operation.endswith("from_stats"):
        shape = (p.number("shards") or 1, *p.row_shape, 2)
        inputs["stats"] = torch.empty(shape, dtype=p.working_dtype).uniform_(4, 8)
    if p.is_loss:
        inputs["targets"] = torch.randint(p.axis, p.reduced_shape)
    if p.number("gradient_scale"):
        inputs["gradient_scale"] = torch.empty(()).uniform_(0.5, 2)
    for name, low, high in (("slopes", 0.1, 1), ("sinks", -4, 4)):
        if p.number(name):
            inputs[name] = torch.empty(p.number("heads") or 1, 1, 1).uniform_(low, high)
    if p.number("row_scale"):
        inputs["row_scale"] = torch.empty(p.row_shape).uniform_(0.5, 2)
    if p.number("lengths"):
        lengths = 1 + torch.arange(p.outer) * 2654435761 % 2**32 % p.axis
        inputs["lengths"] = lengths.int().view(p.row_shape)
    if kind := p.settings.get("mask"):
        shape = tuple(
            1 if p.number("mask_broadcast") >> i & 1 else n for i, n in enumerate(p.shape)
        )
        dtype = (
            torch.bool
            if kind == "bool"
            else DTYPES[kind.removeprefix("add").lstrip("_") or p.dtype]
        )
        mask = placed(shape, dtype, p.number("mask_offset"), p.number("mask_pitch"))
        inputs["mask"] = mask.bernoulli_(7 / 8) if kind == "bool" else mask.uniform_(-4, 4)
    return inputs


def make_output(p: Problem) -> Tensor:
    rows = p.reduced_shape
    shape = p.shape if p.is_elementwise else (*rows, 2) if p.operation == "softmax_stats" else rows
    return placed(shape, p.output_dtype, p.number("out_offset"), p.number("out_pitch"))
