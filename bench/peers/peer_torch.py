"""A problem in PyTorch, for running eagerly or under torch.compile."""

import math

import torch
from peer_problems import Problem
from peer_timing import Inputs, Kernel, Result
from torch import Tensor


def torch_kernel(p: Problem, dtype: torch.dtype) -> Kernel:
    """The problem as a PyTorch user would write it, with results of this type."""
    operation, dim, scale, axis = p.operation, p.dim, p.scale, p.axis
    softcap = p.softcap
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
        x = softcap * (x / softcap).tanh() if softcap else x
        if "mask" in t:
            mask = t["mask"] * t["slopes"].to(x.dtype) if "slopes" in t else t["mask"]
            x = torch.where(mask, x, -math.inf) if mask.dtype == torch.bool else x + mask
        if kept is None:
            return x
        columns, future = positions() if torch.compiler.is_compiling() else kept
        x = x.masked_fill(future, -math.inf) if queries else x
        return x.masked_fill(columns >= t["lengths"], -math.inf) if "lengths" in t else x

    def from_stats(t: Inputs) -> Tensor:
        maxima, sums = t["stats"].unbind(-1)
        top = maxima.amax(0)
        total = top + (sums * (maxima - top).exp()).sum(0).log()
        shifted = logits(t) - (total.logaddexp(t["sinks"]) if "sinks" in t else total)
        return shifted if operation.startswith("log") else shifted.exp()

    def with_sinks(x: Tensor, sinks: Tensor) -> Tensor:
        """Eager code appends a column. Compiled code does better with the formula."""
        if not torch.compiler.is_compiling():
            x = torch.cat([x, sinks.to(x.dtype).expand(*x.shape[:-1], 1)], dim)
            y = getattr(x, operation)(dim)
            return y if operation == "logsumexp" else y[..., :-1]
        top = x.amax(dim, keepdim=True).maximum(sinks)
        weights = (x - top).exp()
        total = weights.sum(dim, keepdim=True) + (sinks - top).exp()
        if operation == "softmax":
            return weights / total
        return (
            (top + total.log()).squeeze(dim) if operation == "logsumexp" else x - top - total.log()
        )

    def loss(t: Inputs) -> Tensor:
        x = logits(t).flatten(0, 2) if dim == 3 else logits(t)
        targets = t["targets"].flatten() if dim == 3 else t["targets"]
        return torch.nn.functional.cross_entropy(x, targets, reduction="none").view_as(t["targets"])

    def loss_and_gradient(t: Inputs) -> Result:
        """Eager code uses autograd. Compiled code does better with the formula, in one graph."""
        if not torch.compiler.is_compiling():
            x = t["in"].detach().requires_grad_()
            losses = loss(t | {"in": x})
            weights = t["gradient_scale"].to(losses.dtype) if "gradient_scale" in t else one
            return losses.detach(), *torch.autograd.grad(losses, x, weights.expand_as(losses))
        x, targets = logits(t).float(), t["targets"].unsqueeze(dim)
        top = x.amax(dim, keepdim=True)
        total = top + (x - top).exp().sum(dim, keepdim=True).log()
        columns = torch.arange(axis, device=x.device).view(-1, *[1] * (x.dim() - 1 - dim))
        gradient = scaled((x - total).exp() - (columns == targets).float(), t)
        gradient = gradient * (1 - (x / softcap) ** 2) if softcap else gradient
        gradient = gradient * t.get("gradient_scale", 1)
        return (total - x.gather(dim, targets)).squeeze(dim), gradient.to(dtype)

    def compute(t: Inputs) -> Tensor:
        if operation == "softmax_backward":
            return scaled(torch._softmax_backward_data(t["dy"], t["in"], dim, dtype), t)
        if operation == "log_softmax_backward":
            return scaled(torch._log_softmax_backward_data(t["dy"], t["in"], dim, dtype), t)
        if operation.endswith("from_stats"):
            return from_stats(t)
        x = logits(t)
        wide = dtype if dtype.itemsize > x.dtype.itemsize else None
        if "sinks" in t and operation != "softmax_stats":
            return with_sinks(x.to(wide) if wide else x, t["sinks"])
        if operation == "softmax":
            return x.softmax(dim, dtype=wide)
        if operation == "log_softmax":
            return x.log_softmax(dim, dtype=wide)
        if operation == "sum":
            return x.sum(dim, dtype=wide)
        if operation in ("sum_abs", "max_abs"):
            return torch.linalg.vector_norm(
                x, 1 if operation == "sum_abs" else math.inf, dim, dtype=wide
            )
        if operation == "sum_squares":
            return torch.linalg.vector_norm(x, 2, dim, dtype=wide).square()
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

    if p.is_loss:
        one = torch.ones((), dtype=dtype)
        return loss_and_gradient if p.is_elementwise else loss
    return lambda t: compute(t).to(dtype)
