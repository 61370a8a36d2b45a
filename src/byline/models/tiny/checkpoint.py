"""A trained voice on disk: a safetensors file, and its SHA-256 in a sidecar."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from byline.errors import ModelError
from byline.files import write_whole

SHIPPED = Path(__file__).with_name("shakespeare.safetensors")
MAX_BYTES = 3_000_000
RETRAIN = "restore it, or make another with: byline voice train TEXT"

LAYERS = 3
WIDTH = 128
HEADS = 4
CONTEXT = 96

Array = NDArray[np.float32]


@dataclass(frozen=True)
class Checkpoint:
    """The characters a voice knows, in the order of its weights' rows."""

    alphabet: str
    weights: dict[str, Array]


def rotations() -> tuple[Array, Array]:
    """Cosines and sines of the rotary position code, one row a position."""
    pairs = WIDTH // HEADS // 2
    angles = np.outer(np.arange(CONTEXT), 1000.0 ** (-np.arange(pairs) / pairs))
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def sidecar_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    """Write the weights at half precision, and a sidecar that `sha256sum -c` reads."""
    halves = {name: array.astype(np.float16) for name, array in checkpoint.weights.items()}
    codes = np.array([ord(character) for character in checkpoint.alphabet], dtype=np.int32)
    data = save({**halves, "alphabet": codes})
    write_whole(path, data)
    write_whole(sidecar_of(path), f"{hashlib.sha256(data).hexdigest()}  {path.name}\n".encode())


def load_checkpoint(path: Path) -> Checkpoint:
    """Read a voice. Nothing is parsed until its bytes match the sidecar."""
    sidecar = sidecar_of(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        recorded = sidecar.read_bytes()
    except OSError as error:
        raise ModelError(f"cannot read {error.filename}: {error.strerror}; {RETRAIN}") from error
    if len(data) > MAX_BYTES:
        raise ModelError(f"{path} is over {MAX_BYTES:,} bytes, so it is no tiny voice; {RETRAIN}")
    if hashlib.sha256(data).hexdigest().encode() not in recorded.lower():
        raise ModelError(f"{path} does not match the SHA-256 in {sidecar.name}; {RETRAIN}")
    try:
        arrays = load(data)
        alphabet = "".join(map(chr, arrays.pop("alphabet")))
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{path} is not a voice checkpoint; {RETRAIN}") from error
    weights = {name: array.astype(np.float32) for name, array in arrays.items()}
    if {name: array.shape for name, array in weights.items()} != _shapes(len(alphabet)):
        raise ModelError(f"{path} holds a network of another shape; {RETRAIN}")
    if "\n" not in alphabet or not all(np.isfinite(array).all() for array in weights.values()):
        raise ModelError(f"{path} holds weights that cannot run; {RETRAIN}")
    return Checkpoint(alphabet, weights)


def _shapes(characters: int) -> dict[str, tuple[int, int]]:
    block = {"attend": (3, 1), "merge": (1, 1), "widen": (4, 1), "narrow": (1, 4)}
    return {"embed.weight": (characters, WIDTH), "predict.weight": (characters, WIDTH)} | {
        f"blocks.{layer}.{name}.weight": (rows * WIDTH, columns * WIDTH)
        for layer in range(LAYERS)
        for name, (rows, columns) in block.items()
    }
