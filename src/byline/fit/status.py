"""A site's Status page. It is public, so it gives counts and never an error's words."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from zoneinfo import ZoneInfo

from byline.fit.blog import front_matter
from byline.records.runs import Run

STATUS_MARK = "kept_by_byline"
COLUMNS = {
    "items": "Items read",
    "chosen": "Stories chosen",
    "drafts": "Drafts",
    "published": "Posts",
}
GATES = {
    "human": "Each post here waits for a person's approval.",
    "auto": "Posts here go out automatically once they pass the checks. Nobody approves them.",
}


def only_polled(run: Run) -> bool:
    """Such a run is counted once another follows it, so that polling rebuilds no site."""
    counted = {name for one in run.passes for name, count in one.counts.items() if count}
    return not run.failed and not counted & {"stories", "dropped", "chosen", "drafts", "published"}


def status_page(runs: Sequence[Run], zone: ZoneInfo, gate: str = "") -> str:
    """One row a day, newest first. Runs come oldest first."""
    fields = {"layout": "page", "title": "Status", "permalink": "/status/", STATUS_MARK: True}
    blocks = [front_matter(fields).rstrip(), *([GATES[gate]] if gate else [])]
    if not runs:
        return "\n\n".join([*blocks, "No run has been recorded yet.\n"])
    days: dict[date, list[Run]] = {}
    for run in runs:
        days.setdefault(run.at.astimezone(zone).date(), []).append(run)
    rows = [
        ["Day", "Runs", *COLUMNS.values(), "Outcome"],
        [":--", *["--:"] * (len(COLUMNS) + 1), ":--"],
        *(_row(day, days[day]) for day in sorted(days, reverse=True)),
    ]
    blocks += [
        f"As of {runs[-1].at.astimezone(zone):%Y-%m-%d %H:%M %Z}. "
        "Runs that found nothing new are left out.",
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
    ]
    return "\n\n".join(blocks) + "\n"


def _row(day: date, runs: Sequence[Run]) -> list[str]:
    passes = [one for run in runs for one in run.passes]
    counts = sum((Counter(one.counts) for one in passes), Counter[str]())
    broken = " and ".join(dict.fromkeys(one.station for one in passes if one.error))
    if counts["published"]:
        outcome = f"Published; {broken} failed in one or more runs" if broken else "Published"
    elif broken:
        outcome = f"**Failed to {broken}**"
    else:
        outcome = "Not published" if counts["chosen"] or counts["drafts"] else "Quiet"
    return [day.isoformat(), str(len(runs)), *(f"{counts[name]:,}" for name in COLUMNS), outcome]
