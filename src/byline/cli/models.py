"""Listing and fetching models."""

from typing import Annotated

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, open_desk
from byline.errors import ModelError
from byline.terminal import note, plural, progress, say, say_json

models = typer.Typer(no_args_is_help=True, help="List the models this machine needs, or get them.")
app.add_typer(models, name="models")


@models.command("list")
def list_(context: typer.Context, as_json: AsJson = False) -> None:
    """Show the models needed here, and which ones would suit."""
    from byline.models.needs import needs
    from byline.models.recommend import RECOMMENDED, memory_gb, recommend

    desk = open_desk(context)
    for need in needs(desk.settings, desk.settings.roles_of(desk.machine)):
        if as_json:
            say_json({"job": need.job, "model": need.model, "here": need.is_here})
        else:
            say(f"{need.job:<9} {'here' if need.is_here else 'missing':<8} {need.model}")
    if as_json:
        return
    if desk.settings.writer.engine == "auto" and not desk.settings.writer.model:
        say("The writer is Ollama's newest model, else an embedded one that is here, else quotes.")
    memory = memory_gb()
    say(f"\nChat models by memory (* suits this computer's {memory:.0f} GB):")
    for engine, choices in RECOMMENDED.items():
        for choice in choices:
            mark = "*" if choice == recommend(engine, memory) else " "
            say(
                f"{mark} {engine:<9} from {choice.memory_gb:>2} GB  {choice.model:<24} "
                f"{choice.download_gb:>4g} GB to download"
            )


@models.command()
def fetch(
    context: typer.Context,
    embedded: Annotated[
        bool, typer.Option("--embedded", help="Also get a chat model that needs no Ollama.")
    ] = False,
) -> None:
    """Download every model that this machine's roles need."""
    from byline.models.needs import embedded_need, needs

    desk = open_desk(context)
    desk.require_joined()
    wanted = list(needs(desk.settings, desk.settings.roles_of(desk.machine)))
    if embedded and (extra := embedded_need("writer", "")).model not in [n.model for n in wanted]:
        wanted.append(extra)
    failures = 0
    for need in wanted:
        try:
            if not need.is_here:
                note(f"Fetching the {need.job}, {need.model}")
            with progress(need.model):
                need.fetch()
            say(f"The {need.job} is here: {need.model}")
        except ModelError as error:
            note(f"{need.job}: {error}")
            failures += 1
    if failures:
        raise ModelError(f"{plural(failures, 'model')} could not be had; see above")
    if not wanted:
        say("This machine's roles and settings need no model files.")
