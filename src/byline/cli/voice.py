"""`byline voice`: the tiny voice, a style toy for a digest's "My take"."""

from pathlib import Path
from typing import Annotated

import typer

from byline.cli.app import app
from byline.errors import BylineError, ModelError

voice = typer.Typer(no_args_is_help=True, help="Train or try the tiny voice, a style toy.")
app.add_typer(voice, name="voice")

Seed = Annotated[int, typer.Option(min=0, max=2**32, help="The same seed gives the same result.")]


@voice.command()
def train(
    text: Annotated[
        Path, typer.Argument(metavar="TEXT", help="A UTF-8 file in the voice to learn.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The checkpoint to write.")] = Path(
        "voice.safetensors"
    ),
    steps: Annotated[int, typer.Option(min=1, help="More take longer and write better.")] = 4000,
    seed: Seed = 0,
) -> None:
    """Train a voice on a text file, on the CPU."""
    from importlib.util import find_spec

    from byline.files import read_text, write_whole
    from byline.models.tiny.checkpoint import save_checkpoint
    from byline.terminal import progress, say

    if out.exists():
        raise BylineError(f"{out} exists already; move it, or name another file with --out")
    words = read_text(text)
    if not find_spec("torch"):
        raise ModelError(
            'training needs PyTorch; in Byline\'s source folder, run: pip install ".[voice]"'
        )
    from byline.models.tiny.train import train_voice

    # Better to find an unwritable folder now than after minutes of training.
    write_whole(out, b"")
    out.unlink()
    with progress("Training", steps) as advance:
        training = train_voice(words, steps, seed, advance, _note_loss)
    save_checkpoint(training.checkpoint, out)
    say(
        f"Validation loss {training.validation_loss:.2f}, against {training.bigram_loss:.2f} "
        "for a bigram model (nats a character; lower is better)."
    )
    say(f"Wrote {out} and its .sha256. Hear it with `byline voice sample {out}`.")


def _note_loss(step: int, loss: float) -> None:
    from byline.terminal import note

    note(f"step {step:,}: validation loss {loss:.2f}")


@voice.command()
def sample(
    checkpoint: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A checkpoint. Default: the shipped one."),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Print verse from a voice."""
    from byline.models.tiny.verse import compose_verse
    from byline.terminal import say

    say(compose_verse(checkpoint, seed))
