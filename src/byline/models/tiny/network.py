"""The network as PyTorch trains it. `sampler` computes the same function with numpy."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from byline.models.tiny.checkpoint import HEADS, LAYERS, WIDTH, rotations


def _normalise(x: Tensor) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:])


def _rotate(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    first, second = x.chunk(2, dim=-1)
    return torch.cat([first * cos - second * sin, first * sin + second * cos], dim=-1)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.merge = nn.Linear(WIDTH, WIDTH, bias=False)
        self.widen = nn.Linear(WIDTH, 4 * WIDTH, bias=False)
        self.narrow = nn.Linear(4 * WIDTH, WIDTH, bias=False)
        # A block that starts as the identity learns faster in a short run.
        nn.init.zeros_(self.merge.weight)
        nn.init.zeros_(self.narrow.weight)

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        rows, length, _ = x.shape
        heads = self.attend(_normalise(x)).view(rows, length, 3, HEADS, -1)
        query, key, value = heads.permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(
            _rotate(query, cos, sin), _rotate(key, cos, sin), value, is_causal=True
        )
        x = x + self.merge(mixed.transpose(1, 2).reshape(rows, length, WIDTH))
        changed: Tensor = x + self.narrow(self.widen(_normalise(x)).relu().square())
        return changed


class Network(nn.Module):
    def __init__(self, characters: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(characters, WIDTH)
        self.blocks = nn.ModuleList(Block() for _ in range(LAYERS))
        self.predict = nn.Linear(WIDTH, characters, bias=False)
        self.cos, self.sin = (torch.from_numpy(table) for table in rotations())

    def forward(self, codes: Tensor) -> Tensor:
        """Logits of the next character, at every position of every row."""
        length = codes.shape[1]
        x = self.embed(codes)
        for block in self.blocks:
            x = block(x, self.cos[:length], self.sin[:length])
        logits: Tensor = self.predict(_normalise(x))
        return logits
