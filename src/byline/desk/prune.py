"""Frees this machine's old snapshots that no fact stands on."""

from datetime import datetime
from typing import NamedTuple

from byline.desk.desk import Desk
from byline.records.chosen import Fact
from byline.records.gathered import WATCHED, Snapshot
from byline.records.runs import Pruned


class Freed(NamedTuple):
    snapshots: int
    size: int


def prune(desk: Desk, before: datetime, *, dry_run: bool = False) -> Freed:
    """A page with any fact is kept: a draft that cites it may still be on its way here."""
    snapshots = desk.find(Snapshot)
    watched = {source.url for source in desk.settings.sources if source.kind == "watch"}
    # A watched page's next change is found by comparing it with the last look.
    last_looks = {
        one.url: one for one in snapshots if one.url in watched and one.clean_url.endswith(WATCHED)
    }.values()
    unused, kept_files = [], set()
    for snapshot in snapshots:
        is_old = snapshot.machine == desk.machine and snapshot.at < before
        if is_old and snapshot not in last_looks and not desk.latest(Fact, snapshot=snapshot.id):
            unused.append(snapshot)
        else:
            # Files are named by content, so two snapshots can share one.
            kept_files |= {snapshot.raw, snapshot.text}
    digests = {digest for one in unused for digest in (one.raw, one.text)} - kept_files
    paths = {d: path for d in digests if (path := desk.snapshots.own_path(d)).exists()}
    going = [one.id for one in unused if one.raw in paths or one.text in paths]
    freed = Freed(len(going), sum(path.stat().st_size for path in paths.values()))
    if going and not dry_run:
        # Recorded first: after a crash, a file too many does no harm.
        desk.append(Pruned(tuple(going)))
        for path in paths.values():
            path.unlink()
    return freed
