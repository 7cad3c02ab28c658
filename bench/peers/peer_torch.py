"""A problem in PyTorch, for running eagerly or under torch.compile."""

import math

import torch
from peer_problems import Problem
from peer_timing import Inputs, Kernel
from torch import Tensor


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
