"""`byline sources`: what the desk reads."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, open_desk
from byline.errors import BylineError

if TYPE_CHECKING:
    from byline.config.sources import SourceKind, SourceSettings
    from byline.desk.desk import Desk

sources = typer.Typer(no_args_is_help=True, help="Add, list, remove, import or export sources.")
app.add_typer(sources, name="sources")


@sources.command()
def add(
    context: typer.Context,
    address: Annotated[str, typer.Argument(metavar="URL", help="A feed, or a site that has one.")],
    name: Annotated[str, typer.Option(help="What to call it. Default: its own title.")] = "",
    watch: Annotated[
        bool, typer.Option("--watch", help="Follow the page itself for new passages.")
    ] = False,
    seed: Annotated[
        bool, typer.Option("--seed", help="Keep the page for a day with no news.")
    ] = False,
) -> None:
    """Add a feed, found from any address on its site."""
    from byline.config.source_list import add_sources
    from byline.terminal import say
    from byline.web.urls import typed_address, web_link

    if watch and seed:
        raise BylineError("a page is either watched or a seed; give one of --watch and --seed")
    if not (url := web_link(typed_address(address))):
        raise BylineError(f"{address!r} is not a web address; write it like example.org/blog")
    desk = open_desk(context)
    if not (known := _at(desk, url)):
        source, found = _examine(desk, url, name, "watch" if watch else "seed" if seed else "feed")
        if not (known := _at(desk, source.url)):
            add_sources(desk.settings_file, [source])
            say(f"Added {source.label}: {source.url} ({found})")
            if watch:
                say("Only passages added later are news; `byline draft URL` uses it as it stands.")
            return
    say(f"{known[0].url} is already a source, as {known[0].label}.")


@sources.command("list")
def list_(context: typer.Context, as_json: AsJson = False) -> None:
    """List the sources, and say which are failing and why."""
    from byline.collect.polling import load_polls
    from byline.records.gathered import SourceHealth
    from byline.terminal import note, plural, say, say_json

    desk = open_desk(context)
    listed, zone = desk.settings.sources, desk.settings.zone
    health = desk.get_many(SourceHealth, (source.url for source in listed))
    polls = load_polls(desk.cache, listed)
    width = min(30, max((len(source.label) for source in listed), default=0))
    for source in listed:
        fault = one if (one := health.get(source.url)) and one.error else None
        poll = polls[source]
        retry = None if poll.is_due(desk.now()) else poll.due
        if as_json:
            row = {"url": source.url, "name": source.label, "kind": source.kind}
            state = {"error": fault and fault.error, "failing_since": fault and fault.at}
            say_json({**row, **state, "failures": poll.failures, "next_try": retry})
            continue
        say(f"{source.kind:5}  {source.label:{width}}  {source.url}")
        if fault:
            again = f"after {retry.astimezone(zone):%d %b %H:%M}" if retry else "at the next run"
            since = f"{fault.at.astimezone(zone):%d %b %H:%M}"
            say(f"       failing since {since}, tried again {again}: {fault.error}")
    if not as_json:
        note(plural(len(listed), "source") if listed else "Add one with `byline sources add URL`.")


@sources.command()
def remove(
    context: typer.Context,
    which: Annotated[str, typer.Argument(metavar="URL|NAME", help="Its address, name or host.")],
) -> None:
    """Stop reading a source. What it gave stays in the record."""
    from byline.config.source_list import remove_source
    from byline.terminal import say
    from byline.web.urls import host_of, typed_address, web_link

    desk = open_desk(context)
    listed, wanted = desk.settings.sources, which.strip().casefold()
    matches = (
        [source for source in listed if source.url == which]
        or _at(desk, web_link(typed_address(which)) or "")
        or [source for source in listed if source.label.casefold() == wanted]
        or [source for source in listed if host_of(source.url) == wanted.removeprefix("www.")]
    )
    if not matches:
        raise BylineError(f"no source goes by {which!r}; `byline sources list` shows them")
    if len(addresses := dict.fromkeys(source.url for source in matches)) > 1:
        raise BylineError(f"{which!r} fits several sources; give one of: {', '.join(addresses)}")
    for source in matches:
        remove_source(desk.settings_file, source)
    say(f"Removed {matches[0].label}: {matches[0].url}")


@sources.command("import")
def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An OPML file from a feed reader.")],
) -> None:
    """Add the feeds of an OPML file. Nothing is fetched."""
    from byline.config.source_list import add_sources
    from byline.terminal import note, plural, say
    from byline.web.opml import load_opml
    from byline.web.urls import feed_key

    desk, found = open_desk(context), load_opml(file)
    known = {feed_key(source.url) for source in desk.settings.sources}
    new = [source for source in found.sources if feed_key(source.url) not in known]
    if new:
        add_sources(desk.settings_file, new)
    for address in found.unusable:
        note(f"left out {address}: it is not a web address")
    already = len(found.sources) - len(new)
    say(f"Added {plural(len(new), 'source')}" + (f"; {already} already there." if already else "."))


@sources.command()
def export(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="Default: standard output.")
    ] = None,
) -> None:
    """Write the sources as OPML."""
    from byline.files import write_whole
    from byline.terminal import note, plural
    from byline.web.opml import is_an_export, write_opml

    listed = open_desk(context).settings.sources
    if file:
        if file.is_dir():
            raise BylineError(f"{file} is a folder; give the name of a file")
        if file.is_file() and file.stat().st_size and not is_an_export(file):
            raise BylineError(
                f"{file} exists, and is no earlier export; give another name, or delete it first"
            )
        write_whole(file, write_opml(listed))
        note(f"Wrote {plural(len(listed), 'source')} to {file}")
    else:
        typer.echo(write_opml(listed), nl=False)


def _at(desk: Desk, url: str) -> list[SourceSettings]:
    from byline.web.urls import feed_key

    return [source for source in desk.settings.sources if feed_key(source.url) == feed_key(url)]


def _examine(desk: Desk, url: str, name: str, kind: SourceKind) -> tuple[SourceSettings, str]:
    """Read it once, so that a source which cannot work is refused now. Says what was found."""
    from byline.config.sources import SourceSettings
    from byline.errors import FetchError
    from byline.terminal import note, plural, progress
    from byline.web.discover import discover
    from byline.web.fetcher import Fetcher
    from byline.web.urls import page_address

    try:
        with Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher, progress("Looking"):
            if kind == "feed":
                found = discover(fetcher, url)
            else:
                response = fetcher.get(page_address(url))
        if kind == "feed":
            for other in found.others[:5]:
                note(f"The site also has {other}")
            source = SourceSettings(url=found.url, name=name or found.feed.title[:80])
            return source, plural(len(found.feed.entries), "entry", "entries")
        from byline.web.pages import read_page

        page = read_page(response.body, response.content_type)
    except FetchError as error:
        raise FetchError(f"{url} was not added: {error}") from error
    source = SourceSettings(url=url, name=name or page.title[:80], kind=kind)
    return source, plural(len(page.text.split()), "word")
