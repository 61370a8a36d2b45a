"""Polls every source and records what is new. One that fails never holds up the rest."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from byline.collect.polling import Poll, load_polls, save_polls
from byline.collect.seen import sift
from byline.config.sources import SourceSettings
from byline.desk.desk import Desk
from byline.errors import FetchError, Offline
from byline.records.gathered import Item, Snapshot, SourceHealth
from byline.report import Report
from byline.terminal import plural
from byline.web.exchange import Postponed, Request, Response, Unreachable
from byline.web.fetcher import Fetcher

Prepare = Callable[[list[Item]], None]


@dataclass
class _Harvest:
    """What a round of polling found, held until it can be saved in a safe order."""

    polls: dict[SourceSettings, Poll]
    items: list[Item] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    snapshots: list[Snapshot] = field(default_factory=list)
    errors: dict[SourceSettings, FetchError] = field(default_factory=dict)
    answered: list[SourceSettings] = field(default_factory=list)


def gather(
    desk: Desk, fetcher: Fetcher, report: Report, prepare: Prepare = lambda items: None
) -> list[Item]:
    """Append and return the new items.

    While slow hosts are waited for, `prepare` is shown the new items so far, not yet recorded.
    Raises Offline when no source can be reached, and FetchError when all of them are failing.
    """
    sources = {source.url: source for source in desk.settings.sources if source.kind != "seed"}
    harvest = _Harvest(load_polls(desk.cache, sources.values()))
    _poll(desk, fetcher, report, harvest, prepare)
    _refuse_offline(harvest)
    items, found = _save(desk, report, harvest), None
    if desk.settings.search.provider != "off":
        from byline.collect.searching import search_items

        found = search_items(desk, fetcher, report)
        if found is None and not harvest.polls:
            raise FetchError("the search service is failing, and there is no other source")
    if found is None and not harvest.answered:
        _refuse_all_failing(harvest)
    # Read back, so that they carry the time at which they were first seen.
    return list(desk.get_many(Item, (item.id for item in [*items, *(found or [])])).values())


def _poll(
    desk: Desk, fetcher: Fetcher, report: Report, harvest: _Harvest, prepare: Prepare
) -> None:
    now, polls, prepared = desk.now(), harvest.polls, 0

    def use_the_wait() -> None:
        nonlocal prepared
        arrived, prepared = harvest.items[prepared:], len(harvest.items)
        if new := sift(desk, arrived)[0]:
            prepare(new)

    # Longest unasked first, so that sources take turns at a host that allows few requests.
    due = sorted((s for s in polls if polls[s].is_due(now)), key=lambda s: polls[s].tried)
    asked = {Request(s.url, polls[s].etag, polls[s].modified): s for s in due}
    if resting := len(polls) - len(due):
        report.note(f"{plural(resting, 'failing source')} left to rest; see `byline sources list`")
    with report.working("Reading sources", len(asked)) as advance:
        for request, outcome in fetcher.get_all(asked, use_the_wait):
            source = asked[request]
            try:
                if isinstance(outcome, FetchError):
                    raise outcome
                polls[source] = _read(desk, report, source, outcome, harvest).answered(now)
                harvest.answered.append(source)
            except Postponed as error:
                report.note(f"{source.label}: {error}")
            except FetchError as error:
                harvest.errors[source] = error
            advance()
            if report.out_of_time:
                report.note("out of time; the remaining sources wait for the next run")
                break


def _read(
    desk: Desk, report: Report, source: SourceSettings, response: Response, harvest: _Harvest
) -> Poll:
    poll = harvest.polls[source]
    if response.unchanged:
        return poll
    digest = hashlib.sha256(response.body).hexdigest()[:16]
    # The parsers are imported here, as a run that finds nothing changed needs none of them.
    if digest != poll.digest and source.kind == "watch":
        from byline.collect.watch import read_watched

        snapshots, items = read_watched(desk, source, response)
        if snapshots and not items:
            report.note(f"{source.label}: saved as it stands; what is added from now on is news")
        harvest.snapshots += snapshots
        harvest.items += items
    elif digest != poll.digest:
        from byline.collect.listings import MAX_ITEMS_A_POLL, read_listing
        from byline.web.feeds import read_feed

        feed = read_feed(response.body, response.url)
        listing = read_listing(feed, source, poll.listed if poll.digest else None, desk.now())
        if listing.left_out:
            report.note(
                f"{source.label}: took the newest {MAX_ITEMS_A_POLL:,} entries, "
                f"and left out {listing.left_out:,}"
            )
        if listing.undated:
            report.note(
                f"{source.label}: passed over {plural(listing.undated, 'entry', 'entries')} "
                "with no usable date; any that it adds from now on are read"
            )
        harvest.items += listing.items
        harvest.texts |= listing.texts
        poll = replace(poll, listed=listing.listed)
    return replace(poll, etag=response.etag, modified=response.modified, digest=digest)


def _save(desk: Desk, report: Report, harvest: _Harvest) -> list[Item]:
    items, duplicates = sift(desk, harvest.items)
    if harvest.texts:
        from byline.collect.feed_texts import keep_feed_texts

        keep_feed_texts(desk, harvest.texts)
    # A watched page's new baseline must not outlive, in a crash, the item made from it.
    passages = {item.snapshot for item in items}
    desk.append(
        *(snapshot for snapshot in harvest.snapshots if snapshot.id in passages),
        *items,
        *duplicates,
        *(snapshot for snapshot in harvest.snapshots if snapshot.id not in passages),
        *_changes_of_health(desk, report, harvest),
    )
    # Only now: an ETag saved before its items would hide them for good.
    failed = {source: harvest.polls[source].failed(desk.now()) for source in harvest.errors}
    save_polls(desk.cache, {source: harvest.polls[source] for source in harvest.answered} | failed)
    return items


def _changes_of_health(desk: Desk, report: Report, harvest: _Harvest) -> list[SourceHealth]:
    recorded = desk.get_many(SourceHealth, (source.url for source in harvest.polls))
    answered, changes = set(harvest.answered), []
    for source in harvest.polls:
        was = recorded[source.url].error if source.url in recorded else ""
        error = "" if source in answered else str(harvest.errors.get(source, was))
        if error != was:
            changes.append(SourceHealth(source.url, source.label, error))
            if error:
                report.fail(source.label, error)
        elif source in harvest.errors:
            report.note(f"{source.label} is still failing: {error}")
    return changes


def _refuse_offline(harvest: _Harvest) -> None:
    """No source is blamed, or made to rest, for this machine's own lost connection."""
    errors = [e for source, e in harvest.errors.items() if not harvest.polls[source].failures]
    if errors and not harvest.answered and all(isinstance(e, Unreachable) for e in errors):
        raise Offline(
            f"no source can be reached ({errors[0]}), so there seems to be no network; check the "
            "connection and run again, or try `byline demo`, which needs none"
        )


def _refuse_all_failing(harvest: _Harvest) -> None:
    polls = harvest.polls
    if polls and all(source in harvest.errors or polls[source].failures for source in polls):
        raise FetchError("every source is failing; `byline sources list` gives each one's cause")
