"""The launchers on PyTorch's tensors and streams, through ctypes. Copy it beside your program.

library = Library("PREFIX/lib/libcudacompat.so")
library.launch("softmax", DTYPES[x.dtype], shape_along(x, -1), x, y, Options(scale=0.125))
"""

import ctypes
import math

import torch

# The values of cudacompat_dtype, cudacompat_op and cudacompat_mask_type.
DTYPES = {
    torch.float32: 0,
    torch.float16: 1,
    torch.bfloat16: 2,
    torch.float64: 3,
    torch.int32: 4,
    torch.int64: 5,
}
OPS = {
    "sum": 0,
    "mean": 1,
    "max": 2,
    "min": 3,
    "argmax": 4,
    "argmin": 5,
    "logsumexp": 6,
    "sum_abs": 7,
    "sum_squares": 8,
    "max_abs": 9,
}
MASK_TYPES = {"none": 0, "add": 1, "add_f32": 2, "bool": 3, "add_f16": 4}


class Shape(ctypes.Structure):
    """cudacompat_shape."""

    _fields_ = [(name, ctypes.c_int64) for name in ("outer", "axis", "inner")]


def shape_along(x: torch.Tensor, dim: int) -> Shape:
    """For working along this dimension of a contiguous tensor."""
    if not x.is_contiguous():
        raise ValueError(f"needs a contiguous tensor, not one with strides {x.stride()}")
    axis = x.size(dim)
    dim %= x.dim()
    return Shape(math.prod(x.shape[:dim]), axis, math.prod(x.shape[dim + 1 :]))


class Options(ctypes.Structure):
    """cudacompat_options, with its defaults. Give a tensor for a pointer."""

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
        ("offsets", ctypes.c_void_p),
        ("segments", ctypes.c_int64),
        ("i32_offsets", ctypes.c_int),
        ("i32_indices", ctypes.c_int),
        ("softcap", ctypes.c_double),
        ("slopes", ctypes.c_void_p),
        ("sinks", ctypes.c_void_p),
        ("gradient_scale", ctypes.c_void_p),
    ]

    def __init__(self, **settings: torch.Tensor | float) -> None:
        super().__init__(size=ctypes.sizeof(self), scale=1)
        self.settings = settings  # keeps the tensors alive
        for name, value in settings.items():
            if not hasattr(Options, name):
                raise TypeError(f"cudacompat_options has no field '{name}'")
            setattr(self, name, value.data_ptr() if isinstance(value, torch.Tensor) else value)


def to_c(argument: object) -> object:
    if isinstance(argument, torch.Tensor):
        return ctypes.c_void_p(argument.data_ptr())
    if isinstance(argument, tuple | list):
        return (ctypes.c_int64 * len(argument))(*argument)
    return ctypes.byref(argument) if isinstance(argument, Options) else argument


class Library:
    def __init__(self, path: str = "libcudacompat.so.0") -> None:
        self.functions = ctypes.CDLL(path)
        self.functions.cudacompat_last_error.restype = ctypes.c_char_p

    def launch(self, name: str, *arguments: object) -> None:
        """Calls cudacompat_NAME on PyTorch's current stream of the first tensor's GPU.

        The arguments are those of C, less the stream. A tensor stands for its address, a tuple for
        an array of int64_t, and None for NULL. A failure raises RuntimeError, with its message.
        """
        first = next(x for x in arguments if isinstance(x, torch.Tensor))
        with torch.cuda.device(first.device):
            stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
            if self.functions[f"cudacompat_{name}"](*map(to_c, arguments), stream):
                raise RuntimeError(self.functions.cudacompat_last_error().decode())
