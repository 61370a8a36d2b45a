"""What the collector found: stories, facts, and the reason for each choice."""

from typing import Annotated

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, open_desk

_SHOWN_DROPS = 10
_SHOWN_FACTS = 40


@app.command()
def stories(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="List every dropped story.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the last 7 days' stories, best first."""
    from msgspec.structs import asdict

    from byline.collect.explain import recent_stories
    from byline.terminal import note, plural, say, say_json

    found = recent_stories(open_desk(context), days=7)
    if as_json:
        for story in found:
            say_json(asdict(story))
        return
    kept = sum(story.decision != "dropped" for story in found)
    shown = found if everything else found[: kept + _SHOWN_DROPS]
    for story in shown:
        say(f"{story.id[:8]}  {story.composite:.2f}  {story.decision:<7}  {story.title}")
        if story.decision == "dropped":
            say(f"{'':25}{story.reason}")
    if hidden := len(found) - len(shown):
        note(f"{plural(hidden, 'more dropped story', 'more dropped stories')}; --all lists them.")
    note("`byline why ID` explains one." if found else "No stories yet; run `byline collect`.")


@app.command()
def facts(
    context: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(help="Only facts with all of these words.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Not just the latest.")] = False,
    as_json: AsJson = False,
) -> None:
    """List or search the verified facts."""
    from msgspec.structs import asdict

    from byline.collect.explain import credited
    from byline.desk.states import reworded
    from byline.records.chosen import Fact
    from byline.terminal import note, say, say_json

    desk = open_desk(context)
    limit = -1 if everything or as_json else _SHOWN_FACTS
    if words:
        found = desk.search(Fact, " ".join(words), limit=limit)
    else:
        found = desk.find(Fact, newest_first=True, limit=limit)
    url, old = "", reworded(desk, found)
    for fact in reversed(found):
        if as_json:
            say_json({"id": fact.id, **asdict(fact), "reworded": fact.id in old})
            continue
        if fact.url != url:
            say(f"\n{fact.title}\n{(url := fact.url)}")
        say(f"  {fact.id[:8]}  {credited(fact, old)}")
    if len(found) == limit:
        note("These are the latest; --all lists every one.")
    elif not found:
        note("No fact has those words." if words else "No facts yet; run `byline collect`.")


@app.command()
def why(
    context: typer.Context,
    subject: Annotated[
        str, typer.Argument(metavar="URL|ID", help="A link, or a story's, draft's or fact's id.")
    ],
) -> None:
    """Explain why a story was chosen or dropped."""
    from byline.collect import explain
    from byline.terminal import say

    desk = open_desk(context)
    stories = explain.find_stories(desk, subject.strip())
    say("\n\n".join("\n".join(explain.why(desk, story)) for story in stories))


@app.command()
def brief(
    context: typer.Context,
    most: Annotated[int, typer.Option("--most", min=1, help="How many stories.")] = 8,
) -> None:
    """Print today's leading stories with their key facts."""
    from byline.collect import explain
    from byline.terminal import say

    say("\n".join(explain.brief(open_desk(context), most)).strip())
