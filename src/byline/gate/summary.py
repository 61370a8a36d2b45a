"""A draft's standing in brief: as a line of a list, and as JSON."""

from zoneinfo import ZoneInfo

from byline.fit.plain import draft_text
from byline.gate.policy import auto_objection
from byline.gate.standing import Standing


def in_a_line(standing: Standing, zone: ZoneInfo) -> str:
    draft = standing.draft
    headline = " ".join(draft.headline.text.split())
    written = draft.at.astimezone(zone)
    line = f"{draft.id[:8]}  {written:%Y-%m-%d %H:%M}  {standing.state:9}  {headline}"
    if len({place.state for place in standing.outlets}) > 1:
        line += f"  ({', '.join(f'{place.outlet}: {place.state}' for place in standing.outlets)})"
    return line


def at_a_glance(standing: Standing) -> str:
    """What a person must not miss, though the evidence has scrolled off the screen."""
    draft, audit = standing.draft, standing.audit
    objection = auto_objection(draft, audit) if audit else "its audit has not synced yet"
    objections = filter(None, [*(flag.message for flag in standing.flags), objection])
    remark = "\n".join(f"Take care: {each}" for each in objections) or "It passed every check."
    return f"{draft.id[:8]}  {' '.join(draft.headline.text.split())}\n{remark}"


def as_row(standing: Standing) -> dict[str, object]:
    draft = standing.draft
    return {
        "id": draft.id,
        "state": standing.state,
        "reason": standing.reason,
        "at": draft.at,
        "shape": draft.shape,
        "engine": draft.engine,
        "model": draft.model,
        "headline": draft.headline.text,
        "text": draft_text(draft),
        "sources": [link.url for link in draft.links],
        "sentences": [{"kind": s.kind, "text": s.text, "facts": s.facts} for s in draft.sentences],
        "audit_passed": standing.audit.passed if standing.audit else None,
        "outlets": [
            {
                "name": place.outlet,
                "state": place.state,
                "reason": place.reason,
                "parts": place.rendition.parts if place.rendition else (),
                "url": place.receipt.delivery.url if place.receipt else None,
            }
            for place in standing.outlets
        ],
    }
