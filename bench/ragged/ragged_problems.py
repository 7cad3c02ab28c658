"""The ragged problems that are timed: ten listed ones, and any number drawn at random."""

import math
import random
from dataclasses import dataclass

import torch
from torch import Tensor

DTYPES = {"f32": torch.float32, "f16": torch.float16, "bf16": torch.bfloat16}


@dataclass(frozen=True)
class Ragged:
    operation: str
    dtype: str
    rows: int
    law: str  # of the lengths
    low: int = 0
    high: int = 0
    inner: int = 1

    def describe_lengths(self) -> str:
        return {
            "power": f"power, from {self.low}",
            "uniform": f"{self.low} to {self.high}",
            "lognormal": f"log-normal, about {self.low}",
            "giant": f"{self.low}, and one of {self.high}",
            "sparse": f"runs of 0 and of {self.low}",
        }[self.law]

    def lengths(self) -> Tensor:
        """On the host, and the same each time."""
        generator = torch.Generator().manual_seed(1)
        draws = torch.rand(self.rows, generator=generator, dtype=torch.float64, device="cpu")
        index = torch.arange(self.rows, device="cpu")
        if self.law == "power":
            return (self.low * (1 - draws) ** -0.8).clamp(max=self.high).long()
        if self.law == "uniform":
            return (self.low + draws * (self.high - self.low + 1)).long()
        if self.law == "lognormal":
            return (self.low * torch.special.ndtri(draws).exp()).long()
        if self.law == "giant":
            return torch.where(index == self.rows // 2, self.high, self.low)
        return torch.where(index * 40 // self.rows % 10 == 3, self.low, 0)

    def offsets(self) -> Tensor:
        return torch.nn.functional.pad(self.lengths().cumsum(0), (1, 0))

    def text(self, total: int) -> str:
        """As bench/launchers takes it."""
        return f"{self.operation} {self.dtype} 1x{total}x{self.inner} segments={self.rows}"


def power(operation: str, rows: int, inner: int) -> Ragged:
    return Ragged(operation, "f32", rows, "power", 3, rows // 4, inner)


LISTED = [
    power("sum", 1 << 20, 1),
    power("softmax", 1 << 20, 1),
    power("softmax", 1 << 18, 8),
    power("sum", 1 << 16, 64),
    power("softmax", 2708, 8),
    Ragged("max", "f32", 1 << 22, "uniform", 0, 8),
    Ragged("sum", "bf16", 1 << 14, "uniform", 1, 100, 128),
    Ragged("softmax", "f32", 2048, "uniform", 100, 8192),
    Ragged("sum", "f32", 32, "uniform", 1000, 10**6),
    Ragged("sum", "f32", 1 << 18, "giant", 4, 1 << 23),
]


def draw(seed: int, index: int) -> Ragged:
    """About 2^18 to 2^26 elements, in at least 16 rows of 2 to 8,192 steps on average."""
    choices = random.Random(f"{seed} {index}")

    def log_uniform(low: float, high: float) -> int:
        return round(math.exp(choices.uniform(math.log(low), math.log(high))))

    operation = choices.choice(["sum", "sum", "mean", "max", "softmax", "softmax", "log_softmax"])
    dtype = choices.choice(["f32", "f32", "f32", "f16", "bf16"])
    inner = choices.choice([1, 1, 1, 1, 2, 3, 4, 8, 16, 32, 64, 100, 128, 256, log_uniform(2, 300)])
    steps = log_uniform(2**18, 2**26) // inner
    mean = log_uniform(2, min(8192, steps // 16))
    laws = {
        "power": (max(mean // 4, 1), steps // 8),
        "uniform": (choices.choice([0, mean // 2]), 2 * mean),
        "lognormal": (max(mean * 3 // 5, 2), 0),
        "giant": (mean // 2, steps // 2),
        "sparse": (10 * mean, 0),
    }
    law = choices.choice(["power", "uniform", *laws])
    return Ragged(operation, dtype, steps // mean, law, *laws[law], inner)
