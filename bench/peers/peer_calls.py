"""A problem as a call of cudacompat, cuDNN or QuACK."""

import ctypes
import functools
import json
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from peer_problems import DTYPES, Problem, make_output
from peer_timing import Inputs, Kernel, Result
from torch import Tensor

sys.path.append(str(Path(__file__).parents[2] / "examples"))
import cudacompat


def cudacompat_kernel(p: Problem, path: str) -> Kernel:
    library = cudacompat.Library(path)
    fields = [name for name, *_ in cudacompat.Options._fields_]
    settings = {name: p.settings[name] for name in fields if name in p.settings}
    mask_type = cudacompat.MASK_TYPES[settings.pop("mask", "none")]
    numbers = {name: json.loads(text) for name, text in settings.items()}

    def run(t: Inputs) -> Result:
        arrays = {name: t[name] for name in fields if name in t}
        options = cudacompat.Options(mask_type=mask_type, **(numbers | arrays))
        out = make_output(p)
        arguments = [cudacompat.DTYPES[DTYPES[p.dtype]], cudacompat.Shape(p.outer, p.axis, p.inner)]
        arguments += [t[name] for name in ("in", "dy", "stats", "targets") if name in t]
        arguments += [len(t["stats"])] if "stats" in t else []
        if p.operation == "cross_entropy":
            losses = torch.empty(p.reduced_shape, dtype=torch.float32)
            library.launch("cross_entropy", *arguments, losses, out, options)
            return losses, out
        if p.operation == "cross_entropy_loss":
            library.launch("cross_entropy", *arguments, out, None, options)
        elif p.operation in cudacompat.OPS:
            library.launch("reduce", cudacompat.OPS[p.operation], *arguments, out, options)
        else:
            library.launch(p.operation, *arguments, out, options)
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
        read = [word for x in t.values() for word in (tensor, cudacompat.to_c(x))]
        call("cudnnSetStream", handle, ctypes.c_void_p(torch.cuda.current_stream().cuda_stream))
        call(name, handle, algorithm, over_channels, one, *read, zero, tensor, cudacompat.to_c(out))
        return out

    return run


def quack_takes(p: Problem) -> bool:
    """Packed rows of whole 16-byte words, which fit in the shared memory of 16 blocks."""
    known = p.is_loss or p.operation in ("softmax", "softmax_backward")
    row_bytes = p.axis * DTYPES[p.dtype].itemsize
    held_bytes = row_bytes * (2 if p.operation == "softmax_backward" else 1)
    packed = p.inner == 1 and not p.settings and row_bytes % 16 == 0
    return known and packed and p.dtype != "f64" and held_bytes <= 16 * (224 << 10)


def quack_kernel(p: Problem) -> Kernel:
    from quack.cross_entropy import cross_entropy_fwd
    from quack.softmax import softmax_bwd, softmax_fwd

    def run(t: Inputs) -> Result:
        x = t["in"].view(-1, p.axis)
        if p.operation == "softmax":
            return softmax_fwd(x).view(p.shape)
        if p.operation == "softmax_backward":
            return softmax_bwd(t["dy"].view_as(x), x).view(p.shape)
        if p.operation == "cross_entropy_loss":
            return cross_entropy_fwd(x, t["targets"].view(-1)).view(p.reduced_shape)
        losses, gradient = cross_entropy_fwd(x, t["targets"].view(-1), return_dx=True)
        return losses.view(p.reduced_shape), gradient.view(p.shape)

    return run
