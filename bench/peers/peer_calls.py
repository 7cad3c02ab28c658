"""A problem of the benchmark as tensors, and each library's way to compute it."""

import ctypes
import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

DTYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f64": torch.float64,
    "i32": torch.int32,
    "i64": torch.int64,
}
REDUCTIONS = ["sum", "mean", "max", "min", "argmax", "argmin", "logsumexp"]
MASK_TYPES = ["none", "add", "add_f32", "bool"]

Inputs = dict[str, Tensor]
Kernel = Callable[[Inputs], Tensor]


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
    def is_elementwise(self) -> bool:
        return self.operation not in [*REDUCTIONS, "softmax_stats"]

    @property
    def working_dtype(self) -> torch.dtype:
        return torch.float64 if self.dtype == "f64" else torch.float32

    @property
    def output_dtype(self) -> torch.dtype:
        if self.operation.startswith("arg") or (self.operation, self.dtype[0]) == ("sum", "i"):
            return torch.int64
        if self.operation == "softmax_stats" or self.number("f32_output"):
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
    if p.number("row_scale"):
        inputs["row_scale"] = torch.empty(p.row_shape).uniform_(0.5, 2)
    if p.number("lengths"):
        lengths = 1 + torch.arange(p.outer) * 2654435761 % 2**32 % p.axis
        inputs["lengths"] = lengths.int().view(p.row_shape)
    if kind := p.settings.get("mask"):
        shape = tuple(
            1 if p.number("mask_broadcast") >> i & 1 else n for i, n in enumerate(p.shape)
        )
        dtype = {"add": DTYPES[p.dtype], "add_f32": torch.float32, "bool": torch.bool}[kind]
        mask = placed(shape, dtype, p.number("mask_offset"), p.number("mask_pitch"))
        inputs["mask"] = mask.bernoulli_(7 / 8) if kind == "bool" else mask.uniform_(-4, 4)
    return inputs


def torch_kernel(p: Problem, dtype: torch.dtype) -> Kernel:
    """The problem as a PyTorch user would write it, with results of this type."""
    operation, dim, scale, axis = p.operation, p.dim, p.scale, p.axis
    queries, offset = p.number("queries") if p.number("causal") else 0, p.number("causal_offset")

    def positions() -> tuple[Tensor, Tensor]:
        """Each column's index, and whether it is in the future of each query."""
        columns = torch.arange(axis, dtype=torch.int32, device="cuda")
        return columns, columns > torch.arange(queries, device="cuda")[:, None] + offset

    # Eager code keeps these from call to call. Compiled code does better to compute them.
    kept = positions() if queries or p.number("lengths") else None

    def scaled(x: Tensor, t: Inputs) -> Tensor:
        x = x * scale if scale != 1 else x
        return x * t["row_scale"] if "row_scale" in t else x

    def logits(t: Inputs) -> Tensor:
        x = scaled(t["in"], t)
        if "mask" in t:
            mask = t["mask"]
            x = torch.where(mask, x, -math.inf) if mask.dtype == torch.bool else x + mask
        if kept is None:
            return x
        columns, future = positions() if torch.compiler.is_compiling() else kept
        x = x.masked_fill(future, -math.inf) if queries else x
        return x.masked_fill(columns >= t["lengths"], -math.inf) if "lengths" in t else x

    def from_stats(t: Inputs) -> Tensor:
        maxima, sums = t["stats"].unbind(-1)
        top = maxima.amax(0)
        shifted = logits(t) - (top + (sums * (maxima - top).exp()).sum(0).log())
        return shifted if operation.startswith("log") else shifted.exp()

    def compute(t: Inputs) -> Tensor:
        if operation == "softmax_backward":
            return scaled(torch._softmax_backward_data(t["dy"], t["in"], dim, dtype), t)
        if operation == "log_softmax_backward":
            return scaled(torch._log_softmax_backward_data(t["dy"], t["in"], dim, dtype), t)
        if operation.endswith("from_stats"):
            return from_stats(t)
        x = logits(t)
        wide = dtype if dtype.itemsize > x.dtype.itemsize else None
        if operation == "softmax":
            return x.softmax(dim, dtype=wide)
        if operation == "log_softmax":
            return x.log_softmax(dim, dtype=wide)
        if operation == "sum":
            return x.sum(dim, dtype=wide)
        if operation == "mean":
            return x.mean(dim, dtype=wide)
        if operation in ("max", "min"):
            return x.amax(dim) if operation == "max" else x.amin(dim)
        if operation in ("argmax", "argmin"):
            return x.argmax(dim) if operation == "argmax" else x.argmin(dim)
        x = x.to(wide) if wide else x
        if operation == "logsumexp":
            return x.logsumexp(dim)
        top = x.amax(dim, keepdim=True)
        return torch.stack([top.squeeze(dim), (x - top).exp().sum(dim)], -1)

    return lambda t: compute(t).to(dtype)


def make_output(p: Problem) -> Tensor:
    rows = tuple(n for i, n in enumerate(p.shape) if i != p.dim)
    shape = p.shape if p.is_elementwise else (*rows, 2) if p.operation == "softmax_stats" else rows
    return placed(shape, p.output_dtype, p.number("out_offset"), p.number("out_pitch"))


def current_stream() -> ctypes.c_void_p:
    return ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)


def pointer(tensor: Tensor) -> ctypes.c_void_p:
    return ctypes.c_void_p(tensor.data_ptr())


class Shape(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int64) for name in ("outer", "axis", "inner")]


class Options(ctypes.Structure):
    """cudacompat_options."""

    _fields_ = [
        ("size", ctypes.c_size_t),
        ("workspace", ctypes.c_void_p),
        ("workspace_bytes", ctypes.c_size_t),
        ("in_pitch", ctypes.c_int64),
        ("out_pitch", ctypes.c_int64),
        ("scale", ctypes.c_double),
        ("row_scale", ctypes.c_void_p),
        ("heads", ctypes.c_int64),
        ("queries", ctypes.c_int64),
        ("mask", ctypes.c_void_p),
        ("mask_pitch", ctypes.c_int64),
        ("mask_type", ctypes.c_int),
        ("mask_broadcast", ctypes.c_uint),
        ("lengths", ctypes.c_void_p),
        ("causal_offset", ctypes.c_int64),
        ("causal", ctypes.c_int),
        ("f32_output", ctypes.c_int),
    ]


def cudacompat_kernel(p: Problem, library: ctypes.CDLL) -> Kernel:
    library.cudacompat_last_error.restype = ctypes.c_char_p

    def run(t: Inputs) -> Tensor:
        options = Options(size=ctypes.sizeof(Options), scale=p.scale)
        options.mask_type = MASK_TYPES.index(p.settings.get("mask", "none"))
        for name, *_ in Options._fields_:
            if name in t:
                setattr(options, name, t[name].data_ptr())
            elif name in p.settings and name != "scale":
                setattr(options, name, p.number(name))
        out = make_output(p)
        arguments: list[Any] = [list(DTYPES).index(p.dtype), Shape(p.outer, p.axis, p.inner)]
        arguments += [pointer(t[name]) for name in ("in", "dy", "stats") if name in t]
        arguments += [len(t["stats"])] if "stats" in t else []
        arguments += [pointer(out), ctypes.byref(options), current_stream()]
        if p.operation in REDUCTIONS:
            status = library.cudacompat_reduce(REDUCTIONS.index(p.operation), *arguments)
        else:
            status = getattr(library, f"cudacompat_{p.operation}")(*arguments)
        if status:
            raise RuntimeError(library.cudacompat_last_error().decode())
        return out

    return run


@functools.cache
def cudnn() -> tuple[Callable[..., None], ctypes.c_void_p]:
    """A way to call the cuDNN that PyTorch has loaded, and a handle."""
    version = torch.backends.cudnn.version()
    library = ctypes.CDLL(f"libcudnn.so.{version // (10000 if version >= 90000 else 1000)}")

    def call(name: str, *arguments: object) -> None:
        if status := getattr(library, name)(*arguments):
            raise RuntimeError(f"{name} gave status {status}")

    handle = ctypes.c_void_p()
    call("cudnnCreate", ctypes.byref(handle))
    return call, handle


def cudnn_takes(p: Problem) -> bool:
    plain = all(name.endswith("_offset") for name in p.settings)
    return plain and p.operation.removesuffix("_backward") in ("softmax", "log_softmax")


def cudnn_kernel(p: Problem) -> Kernel:
    call, handle = cudnn()
    nchw, over_channels = 0, 1
    algorithm = 2 if p.operation.startswith("log") else 1  # CUDNN_SOFTMAX_LOG, or _ACCURATE
    data_type = {"f32": 0, "f64": 1, "f16": 2, "bf16": 9}[p.dtype]
    real = ctypes.c_double if p.dtype == "f64" else ctypes.c_float
    one, zero = ctypes.pointer(real(1)), ctypes.pointer(real(0))
    tensor = ctypes.c_void_p()
    call("cudnnCreateTensorDescriptor", ctypes.byref(tensor))
    call("cudnnSetTensor4dDescriptor", tensor, nchw, data_type, p.outer, p.axis, p.inner, 1)

    def run(t: Inputs) -> Tensor:
        out = make_output(p)
        name = "cudnnSoftmaxBackward" if "dy" in t else "cudnnSoftmaxForward"
        read = [word for x in t.values() for word in (tensor, pointer(x))]
        call("cudnnSetStream", handle, current_stream())
        call(name, handle, algorithm, over_channels, one, *read, zero, tensor, pointer(out))
        return out

    return run
