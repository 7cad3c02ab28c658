"""Softmax of a PyTorch tensor, on PyTorch's stream, through ctypes.

python3 torch_softmax.py PREFIX/lib/libcudacompat.so
"""

import sys

import torch
from cudacompat import DTYPES, Library, shape_along


def softmax(library: Library, x: torch.Tensor, dim: int) -> torch.Tensor:
    x = x.contiguous()
    y = torch.empty_like(x)
    library.launch("softmax", DTYPES[x.dtype], shape_along(x, dim), x, y, None)
    return y


def main() -> None:
    library = Library(*sys.argv[1:])
    x = torch.randn(8, 128256, device="cuda")

    # The call follows PyTorch's current stream, so PyTorch can also capture it in a graph.
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        y = softmax(library, x, -1)
    x.normal_()
    graph.replay()
    torch.testing.assert_close(y, x.softmax(-1), rtol=1e-5, atol=0)

    with torch.cuda.stream(torch.cuda.Stream()):
        pixels = torch.randn(4, 21, 64, 64, device="cuda", dtype=torch.bfloat16)
        torch.testing.assert_close(softmax(library, pixels, 1), pixels.softmax(1))
    print("the same as torch.softmax")


if __name__ == "__main__":
    main()
