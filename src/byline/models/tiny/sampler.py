"""Run a voice with numpy alone. `network` is the same function as PyTorch trains it."""

from collections.abc import Iterator, Sequence

import numpy as np

from byline.models.tiny.checkpoint import CONTEXT, HEADS, LAYERS, Array, Checkpoint, rotations

TEMPERATURE = 0.9


class Reader:
    """Reads up to CONTEXT characters, keeping their keys and values so that none is read twice."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._weights = checkpoint.weights
        self._cos, self._sin = rotations()
        shape = (LAYERS, HEADS, CONTEXT, 2 * self._cos.shape[1])
        self._keys, self._values = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self.length = 0

    def read(self, codes: Sequence[int]) -> Array:
        """Logits of the character that follows these and all read before."""
        start, end = self.length, self.length + len(codes)
        future = np.triu(np.full((len(codes), end), -np.inf, np.float32), start + 1)
        x = self._weights["embed.weight"][list(codes)]
        for layer, (keys, values) in enumerate(zip(self._keys, self._values, strict=True)):
            heads = self._apply(f"blocks.{layer}.attend", _normalise(x))
            query, key, value = heads.reshape(len(codes), 3, HEADS, -1).transpose(1, 2, 0, 3)
            keys[:, start:end], values[:, start:end] = self._rotate(key, start, end), value
            scores = self._rotate(query, start, end) @ keys[:, :end].transpose(0, 2, 1)
            mixed = _softmax(scores / key.shape[-1] ** 0.5 + future) @ values[:, :end]
            x = x + self._apply(f"blocks.{layer}.merge", mixed.transpose(1, 0, 2).reshape(x.shape))
            wide = self._apply(f"blocks.{layer}.widen", _normalise(x))
            x = x + self._apply(f"blocks.{layer}.narrow", np.maximum(wide, 0) ** 2)
        self.length = end
        return self._apply("predict", _normalise(x[-1]))

    def _apply(self, name: str, x: Array) -> Array:
        # Not `@`: on a busy machine, BLAS threads take far longer to meet than these sums take.
        product: Array = np.einsum("...i,oi->...o", x, self._weights[f"{name}.weight"])
        return product

    def _rotate(self, x: Array, start: int, end: int) -> Array:
        cos, sin = self._cos[start:end], self._sin[start:end]
        first, second = np.split(x, 2, axis=-1)
        return np.concatenate([first * cos - second * sin, first * sin + second * cos], axis=-1)


def _normalise(x: Array) -> Array:
    centred = x - x.mean(axis=-1, keepdims=True)
    normal: Array = centred / np.sqrt((centred**2).mean(axis=-1, keepdims=True) + 1e-5)
    return normal


def _softmax(x: Array) -> Array:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    chances: Array = powers / powers.sum(axis=-1, keepdims=True)
    return chances


def sample(checkpoint: Checkpoint, random: np.random.Generator) -> Iterator[str]:
    """Characters without end, starting as if after a blank line."""
    codes = unread = [checkpoint.alphabet.index("\n")] * 2
    reader = Reader(checkpoint)
    while True:
        if reader.length == CONTEXT:
            reader, unread = Reader(checkpoint), codes[-CONTEXT // 2 :]
        chances = _softmax(reader.read(unread) / TEMPERATURE)
        code = int(random.choice(len(chances), p=chances))
        codes, unread = [*codes[-CONTEXT:], code], [code]
        yield checkpoint.alphabet[code]
