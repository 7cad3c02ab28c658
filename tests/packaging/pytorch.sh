#!/usr/bin/env bash
# The library runs on PyTorch's streams, inside its graph capture, and as its loss.
source "${top_srcdir:?}/tests/packaging/common.sh"
need_gpu
python3 -c 'import torch; assert torch.cuda.is_available()' || skip 'no PyTorch for this GPU'
library=$(pkg-config --variable=libdir cudacompat)/libcudacompat.so
expect 0 'the same as torch.softmax' python3 examples/torch_softmax.py "$library"
expect 0 'the same losses and weights' python3 examples/torch_cross_entropy.py "$library"
python3 -c 'import torch_geometric' || skip 'no PyTorch Geometric'
expect 0 'the same as PyTorch Geometric' python3 examples/graph_attention.py "$library"
