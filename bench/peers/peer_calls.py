"""A problem as a call of cudacompat or of cuDNN."""

import ctypes
import functools
import json
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from peer_problems import DTYPES, Problem, make_output
from peer_timing import Inputs, Kernel
from torch import Tensor

sys.path.append(str(Path(__file__).parents[2] / "examples"))
import cudacompat


def cudacompat_kernel(p: Problem, path: str) -> Kernel:
    library = cudacompat.Library(path)
    fields = [name for name, *_ in cudacompat.Options._fields_]
    settings = {name: p.settings[name] for name in fields if name in p.settings}
    mask_type = cudacompat.MASK_TYPES[settings.pop("mask", "none")]
    numbers = {name: json.loads(text) for name, text in settings.items()}

    def run(t: Inputs) -> Tensor:
        arrays = {name: t[name] for name in fields if name in t}
        options = cudacompat.Options(mask_type=mask_type, **(numbers | arrays))
        out = make_output(p)
        arguments = [cudacompat.DTYPES[DTYPES[p.dtype]], cudacompat.Shape(p.outer, p.axis, p.inner)]
        arguments += [t[name] for name in ("in", "dy", "stats") if name in t]
        arguments += [len(t["stats"])] if "stats" in t else []
        if p.operation in cudacompat.OPS:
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
