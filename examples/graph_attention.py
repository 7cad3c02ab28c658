"""Attention over a graph's edges, as in a GAT layer, with its gradient.

The edges are sorted by the node that they lead to, so each node's edges are one ragged row.

python3 graph_attention.py PREFIX/lib/libcudacompat.so
"""

import sys

import torch
from cudacompat import DTYPES, OPS, Library, Options, Shape
from torch import Tensor
from torch_geometric.utils import scatter, softmax

NODES, EDGES, HEADS, FEATURES = 20_000, 400_000, 8, 16


class IncomingEdges:
    """Operations over each node's edges, on tensors of edges x anything."""

    def __init__(self, library: Library, sorted_targets: Tensor, nodes: int) -> None:
        self.library, self.nodes = library, nodes
        starts = torch.searchsorted(sorted_targets, torch.arange(nodes + 1))
        self.options = Options(offsets=starts, segments=nodes)

    @staticmethod
    def layout(x: Tensor) -> tuple[int, Shape]:
        return DTYPES[x.dtype], Shape(1, len(x), x[0].numel())

    def softmax(self, scores: Tensor) -> Tensor:
        weights = torch.empty_like(scores)
        self.library.launch("softmax", *self.layout(scores), scores, weights, self.options)
        return weights

    def softmax_backward(self, weights: Tensor, gradient: Tensor) -> Tensor:
        """Overwrites the gradient by the weights with that by the scores."""
        tensors = weights, gradient, gradient
        self.library.launch("softmax_backward", *self.layout(weights), *tensors, self.options)
        return gradient

    def sum(self, messages: Tensor) -> Tensor:
        sums = messages.new_empty(self.nodes, *messages.shape[1:])
        layout = self.layout(messages)
        self.library.launch("reduce", OPS["sum"], *layout, messages, sums, self.options)
        return sums


def main() -> None:
    torch.set_default_device("cuda")
    torch.manual_seed(1)
    # A few hubs have thousands of edges, and many nodes have none.
    targets = (torch.rand(EDGES) ** 6 * 0.9 * NODES).long().sort().values
    sources = torch.randint(NODES, (EDGES,))
    features = torch.randn(NODES, HEADS, FEATURES)
    as_source, as_target = (features * torch.randn(2, 1, HEADS, FEATURES)).sum(-1)
    scores = torch.nn.functional.leaky_relu(as_source[sources] + as_target[targets], 0.2)
    upstream = torch.randn(NODES, HEADS, FEATURES)

    edges = IncomingEdges(Library(*sys.argv[1:]), targets, NODES)
    weights = edges.softmax(scores)
    output = edges.sum(weights[..., None] * features[sources])
    gradient = edges.softmax_backward(weights, (upstream[targets] * features[sources]).sum(-1))

    # In f64, since PyTorch Geometric's own f32 sums over a hub are less exact than ours.
    exact_scores = scores.double().requires_grad_()
    their_weights = softmax(exact_scores, targets, num_nodes=NODES)
    their_output = scatter(their_weights[..., None] * features[sources], targets, dim_size=NODES)
    their_output.backward(upstream.double())
    torch.testing.assert_close(weights.double(), their_weights, rtol=2e-5, atol=1e-30)
    torch.testing.assert_close(output.double(), their_output, rtol=1e-5, atol=1e-5)
    torch.testing.assert_close(gradient.double(), exact_scores.grad, rtol=1e-4, atol=2e-5)
    print("the same as PyTorch Geometric")


if __name__ == "__main__":
    main()
