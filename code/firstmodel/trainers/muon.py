"""Muon, an optimizer that gets further than Adam in a few hundred steps.

A layer's gradient is a matrix, in which a few directions are far stronger than the rest. Muon
makes them about equally strong, so that each step teaches the weak ones too.
``torch.optim.Muon`` takes no convolutions, and computes in bfloat16, which many CPUs lack.
"""

from typing import Any

import torch
from torch import Tensor, nn

__all__ = ["Muon"]

MOMENTUM = 0.8
DAMPING = 0.001  # A direction with less than this share of the mean power is mostly noise.


class Muon(torch.optim.AdamW):
    """Muon for the hidden layers' weights, at ``muon_rate``, and AdamW for the other parameters.

    >>> model = nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Linear(4, 2))
    >>> [len(group["params"]) for group in Muon(model, 0.1, lr=0.01).param_groups]
    [1, 3]
    """

    def __init__(self, model: nn.Sequential, muon_rate: float, **adamw: Any) -> None:
        hidden = [weights for weights in model[:-1].parameters() if weights.ndim > 1]
        others = [each for each in model.parameters() if each not in set(hidden)]
        groups: list[dict[str, Any]] = [{"params": hidden, "lr": muon_rate}, {"params": others}]
        super().__init__(groups, **adamw)
        self.state.update({weights: {"mean": torch.zeros_like(weights)} for weights in hidden})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        """Update every parameter from its gradient."""
        hidden = self.param_groups[0]
        for weights in hidden["params"]:
            gradient, weights.grad = weights.grad, None  # AdamW skips what has no gradient.
            mean = self.state[weights]["mean"]
            ahead = gradient.lerp(mean.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)  # Nesterov's rule.
            weights.mul_(1 - hidden["lr"] * hidden["weight_decay"])
            weights.sub_(_level(ahead.flatten(1)).view_as(weights), alpha=hidden["lr"])
        super().step()


def _level(matrix: Tensor) -> Tensor:
    """Keep a matrix's directions, and bring its singular values near to 1."""
    # An SVD would do the same, several times more slowly.
    powers, directions = torch.linalg.eigh(matrix @ matrix.T)
    floor = DAMPING * powers.mean() + torch.finfo(matrix.dtype).tiny
    return directions * (powers + floor).rsqrt() @ directions.T @ matrix
