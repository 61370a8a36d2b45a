"""Train a voice on the CPU. Importing this needs PyTorch, from the `voice` extra."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from byline.errors import ModelError
from byline.models.tiny.checkpoint import CONTEXT, Checkpoint
from byline.models.tiny.network import Network

MIN_CHARACTERS = 10_000
MAX_ALPHABET = 2_000  # Keeps the checkpoint under its size limit.
ROWS = 16
PEAK_RATE = 3e-3
CHECK_EVERY = 250
MOST_UNSEEN = 200_000  # Keeps each check short on a long text.


@dataclass(frozen=True)
class Training:
    """A voice, and its loss in nats a character on the text's end, which it never saw."""

    checkpoint: Checkpoint
    validation_loss: float
    bigram_loss: float


def train_voice(
    text: str,
    steps: int,
    seed: int,
    on_step: Callable[[], None],
    on_check: Callable[[int, float], None],
) -> Training:
    """Keep the weights that did best on validation, since a short text is soon learnt by heart."""
    alphabet, codes = _encode(tidy_text(text))
    split = max(len(codes) * 9 // 10, len(codes) - MOST_UNSEEN)
    seen, unseen = codes[:split], codes[split:]
    torch.manual_seed(seed)
    network = Network(len(alphabet))
    optimiser = torch.optim.AdamW(
        network.parameters(), lr=PEAK_RATE, betas=(0.9, 0.98), weight_decay=0.1, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (steps * 0.03), 1, (1 - step / steps) / 0.6)
    )
    windows = seen.unfold(0, CONTEXT + 1, 1)
    best_loss, best_weights = float("inf"), {}
    for step in range(1, steps + 1):
        loss = _loss(network, windows[torch.randint(len(windows), (ROWS,))])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        on_step()
        if step % CHECK_EVERY == 0 or step == steps:
            checked = _validation_loss(network, unseen)
            on_check(step, checked)
            if checked < best_loss:
                best_loss = checked
                best_weights = {name: w.numpy().copy() for name, w in network.state_dict().items()}
    baseline = _bigram_loss(seen, unseen, len(alphabet))
    return Training(Checkpoint(alphabet, best_weights), best_loss, baseline)


def tidy_text(text: str) -> str:
    """The same words make the same voice, however an editor spelled their accents and spaces."""
    lines = unicodedata.normalize("NFC", text).strip().split("\n")
    return "".join(" ".join(line.split()) + "\n" for line in lines)


def _encode(text: str) -> tuple[str, Tensor]:
    """The commonest characters, and the text as their numbers. Rarer ones are left out."""
    if len(text) < MIN_CHARACTERS:
        raise ModelError(
            f"the text has {len(text):,} characters; give at least {MIN_CHARACTERS:,} to train on"
        )
    alphabet = "".join(sorted({"\n", *dict(Counter(text).most_common(MAX_ALPHABET))}))
    numbers = {character: number for number, character in enumerate(alphabet)}
    return alphabet, torch.tensor([numbers[c] for c in text if c in numbers])


def _loss(network: Network, windows: Tensor) -> Tensor:
    return functional.cross_entropy(
        network(windows[:, :-1]).flatten(0, 1), windows[:, 1:].flatten()
    )


def _validation_loss(network: Network, unseen: Tensor) -> float:
    windows = unseen.unfold(0, CONTEXT + 1, CONTEXT)
    with torch.no_grad():
        totals = [_loss(network, rows) * len(rows) for rows in torch.split(windows, 64)]
    return float(torch.stack(totals).sum()) / len(windows)


def _bigram_loss(seen: Tensor, unseen: Tensor, size: int) -> float:
    """The loss of guessing each character from the one before, with add-one smoothing."""
    counts = torch.bincount(seen[:-1] * size + seen[1:], minlength=size * size).view(size, size) + 1
    chances = counts / counts.sum(dim=1, keepdim=True)
    return -float(chances[unseen[:-1], unseen[1:]].log().mean())
