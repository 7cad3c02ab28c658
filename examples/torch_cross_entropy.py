"""Trains a small language model with cudacompat's loss, and a copy of it with PyTorch's.

python3 torch_cross_entropy.py PREFIX/lib/libcudacompat.so
"""

import copy
import functools
import sys
from collections.abc import Callable

import torch
from cudacompat import DTYPES, Library, Options, shape_along
from torch import Tensor, nn

VOCABULARY, WIDTH, TOKENS, STEPS = 50257, 64, 256, 20
IGNORED = -100  # PyTorch's ignore_index; cudacompat ignores every negative target


def our_backward(library: Library, logits: Tensor, targets: Tensor) -> Tensor:
    """Backpropagates the mean loss, and returns it. The gradient overwrites the logits, so the
    layer that made them must not need them again. A linear one does not."""
    values = logits.detach()
    losses = torch.empty(targets.shape, dtype=torch.float32, device=targets.device)
    weight = 1 / (targets >= 0).sum(dtype=torch.float32)  # stays on the GPU, so nothing waits
    dtype, shape = DTYPES[values.dtype], shape_along(values, 1)
    options = Options(gradient_scale=weight)
    library.launch("cross_entropy", dtype, shape, values, targets, losses, values, options)
    logits.backward(values)
    return losses.sum() * weight


def torch_backward(logits: Tensor, targets: Tensor) -> Tensor:
    loss = nn.functional.cross_entropy(logits, targets, ignore_index=IGNORED)
    loss.backward()
    return loss.detach()


def train(
    model: nn.Module, tokens: Tensor, targets: Tensor, backward: Callable[[Tensor, Tensor], Tensor]
) -> Tensor:
    """Each step's loss."""
    optimizer = torch.optim.SGD(model.parameters(), lr=2)
    losses = []
    for _ in range(STEPS):
        optimizer.zero_grad()
        losses.append(backward(model(tokens), targets))
        optimizer.step()
    return torch.stack(losses)


def main() -> None:
    library = Library(*sys.argv[1:])
    torch.set_default_device("cuda")
    torch.manual_seed(1)
    text = torch.randint(VOCABULARY, (TOKENS + 1,))
    tokens, targets = text[:-1], text[1:].clone()
    targets[::8] = IGNORED
    model = nn.Sequential(nn.Embedding(VOCABULARY, WIDTH), nn.Linear(WIDTH, VOCABULARY))
    twin = copy.deepcopy(model)

    ours = train(model, tokens, targets, functools.partial(our_backward, library))
    theirs = train(twin, tokens, targets, torch_backward)
    print("step  cudacompat     PyTorch")
    for step in range(STEPS):
        print(f"{step:4}{ours[step]:12.6f}{theirs[step]:12.6f}")
    torch.testing.assert_close(ours, theirs, rtol=1e-5, atol=1e-5)
    torch.testing.assert_close(model.state_dict(), twin.state_dict(), rtol=1e-4, atol=1e-5)
    print("the same losses and weights as with PyTorch's cross-entropy")


if __name__ == "__main__":
    main()
