"""`byline init` and `join`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import typer

from byline.cli.app import app
from byline.cli.common import find_desk, nearest_desk
from byline.errors import DeskError

Many = list[str] | None


@app.command()
def init(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="Where. Default: ~/byline-desk.")
    ] = None,
    preset: Annotated[
        Literal["default", "autopilot", "blog", "pair"],
        typer.Option(case_sensitive=False, help="How Byline will run."),
    ] = "default",
    interest: Annotated[Many, typer.Option(metavar="TOPIC", help="What you follow.")] = None,
    feed: Annotated[
        Many, typer.Option(metavar="URL", help="A feed, or a site that has one.")
    ] = None,
    opml: Annotated[Path | None, typer.Option(metavar="FILE", help="A list of feeds.")] = None,
    post_to: Annotated[
        Many,
        typer.Option(
            metavar="KIND",
            help="jekyll, hugo, linkedin, linkedin-browser, text, mastodon or bluesky.",
        ),
    ] = None,
    engine: Annotated[
        Literal["auto", "quotes", "ollama", "openai", "embedded"],
        typer.Option(case_sensitive=False, help="What writes the posts."),
    ] = "auto",
    model: Annotated[str, typer.Option(metavar="NAME", help="The engine's model.")] = "",
    url: Annotated[str, typer.Option("--url", metavar="URL", help="The engine's server.")] = "",
    timezone: Annotated[str, typer.Option(metavar="ZONE", help="Default: this computer's.")] = "",
    title: Annotated[str, typer.Option(help="A new site's title.")] = "Reading notes",
    site: Annotated[bool, typer.Option(help="Make a site for a blog outlet.")] = True,
    repository: Annotated[
        str, typer.Option(metavar="OWNER/NAME", help="The site's GitHub repository.")
    ] = "",
    install_url: Annotated[
        str, typer.Option(metavar="URL@REV", help="Where the blog preset's workflow gets Byline.")
    ] = "",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")] = False,
) -> None:
    """Make a desk.

    Presets: default (you approve each post), autopilot (two unattended LinkedIn posts a day),
    blog (a daily digest on GitHub Actions) and pair (two machines, one folder). --interest,
    --feed and --post-to may be repeated.
    """
    from byline import questions
    from byline.config.mistakes import known_zone
    from byline.files import from_home
    from byline.setup import advice, desks, interview, origins
    from byline.setup.presets import Plan
    from byline.terminal import say

    folder = from_home(folder or context.obj.desk or desks.usual_folder()).resolve()
    zone = known_zone(timezone) if timezone else desks.local_timezone()
    plan = Plan(preset, zone, engine=engine, model=model, url=url)
    desks.make_room(folder, plan)
    plan.interests = interview.listed(interest or [])
    plan.sources = interview.sources_from(feed or [], opml)
    plan.outlets = interview.outlets_from(post_to or [], plan)
    plan.site_title, plan.install_url = title, install_url or origins.installed_from()
    if repository := repository or (origins.github_origin(folder) if preset == "blog" else ""):
        interview.set_repository(plan, repository)
    if not yes:
        interview.ask_about(plan, repository)
    about_model = interview.choose_model(plan, may_ask=not yes)
    desks.make_desk(folder, plan, scaffold=site)
    say(f"Made a desk in {folder}; its settings are in byline.toml.")
    for warning in advice.warnings(plan):
        say(f"\n{warning}")
    _say_steps([*about_model, *advice.steps(plan)], folder)
    if not yes and questions.confirm("\nPreview today's posts?", default=sys.stdin.isatty()):
        from byline.cli.demo import preview

        preview(folder)


@app.command()
def join(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Which machine this computer is.")],
    take_over: Annotated[
        bool, typer.Option("--take-over", help="This computer replaces the one of that name.")
    ] = False,
) -> None:
    """Give this computer its name on a shared desk.

    Run it in the synced folder, once on each computer.
    """
    import os

    from byline import home
    from byline.desk.desk import Desk
    from byline.setup import advice, desks
    from byline.terminal import say

    if not (folder := find_desk(context)):
        raise DeskError("there is no desk here; run this in the shared folder, once it has synced")
    name = home.checked_machine_name(name)
    if os.environ.get("BYLINE_MACHINE", name).lower() != name:
        raise DeskError("BYLINE_MACHINE gives this computer another name; unset it first")
    with Desk(folder, context.obj.as_of, machine=name) as desk:
        if (names := desk.settings.machines) and name not in names:
            raise DeskError(
                f"the desk has no machine {name!r}; choose from {', '.join(names)}, "
                f"or add [machines.{name}] with its roles to {desk.settings_file}"
            )
        desk.take_seat(take_over=take_over)
        home.name_machine(folder, name)
        desks.adopt(folder)
        listing = " and ".join(", ".join(desk.settings.roles_of(name)).rsplit(", ", 1))
        say(f"This computer is {name}, and will {listing}.")
        _say_steps(advice.steps_after_joining(desk.settings, name), desk.path)


def _say_steps(steps: Iterable[str], folder: Path) -> None:
    from byline.terminal import say

    say("\nNext:" if nearest_desk() == folder else f"\nNext, in {folder}:")
    for number, step in enumerate(steps, 1):
        say(f"  {number}. {step}")
