"""A person's approval or rejection."""

from collections.abc import Collection

from byline.desk.desk import Desk
from byline.desk.ledger import keep
from byline.desk.repeats import footprint
from byline.desk.states import flagged_posts, flags_on
from byline.errors import BylineError
from byline.gate.standing import Place, Standing
from byline.records.published import Verdict
from byline.records.written import Draft

_NEXT_STEP = {
    "rejected": "a rejection is final, but `byline edit {id}` makes a new draft from it",
    "expired": "`byline edit {id}` makes a new draft from it",
    "replaced": "approve that one instead",
    "unknown": "settle that with `byline resolve {id}`",
}


def approve(
    desk: Desk, shown: Standing, *, outlets: Collection[str] = (), reason: str = ""
) -> list[Place]:
    """Approve the very renditions in `shown`, whatever has changed since it was taken."""
    places = approvable(desk, shown, outlets)
    reason = reason.strip()
    if shown.audit and not shown.audit.passed and not reason:
        id_ = shown.draft.id[:8]
        raise BylineError(
            f"draft {id_} failed its audit (`byline show {id_}` says where); mend it with "
            f'`byline edit {id_}`, or approve it anyway with --reason "why it is right"'
        )
    desk.refresh()
    if late := [flag for flag in flags_on(desk, shown.draft) if flag not in shown.flags]:
        raise BylineError(f"it has just been flagged, as {late[0].message}; look at it again")
    if any(place.state != "approved" for place in places):
        renditions = tuple(place.rendition.id for place in places if place.rendition)
        keep(desk, Verdict(shown.draft.id, True, renditions, reason))
    return places


def approvable(desk: Desk, shown: Standing, outlets: Collection[str] = ()) -> list[Place]:
    """Raises, with the cause, if an approval would let nothing out."""
    id_, settings = shown.draft.id[:8], desk.settings
    for name in outlets:
        if name not in settings.outlets:
            known = ", ".join(settings.outlets) or "none"
            raise BylineError(f"no outlet is called {name!r}; this desk has: {known}")
    asked = [place for place in shown.outlets if not outlets or place.outlet in outlets]
    if places := [place for place in asked if place.state in ("queued", "cleared", "approved")]:
        return places
    if not asked and (outlets or shown.state == "queued"):
        raise BylineError(
            f"draft {id_} is a {shown.draft.shape}, which {' or '.join(outlets) or 'any outlet'} "
            f"would have to take; add such an outlet to {desk.settings_file}"
        )
    first = asked[0] if outlets else shown
    cause = f" ({first.reason})" if first.reason else ""
    step = _NEXT_STEP.get(first.state, "see `byline show {id}`").format(id=id_)
    raise BylineError(f"draft {id_} cannot be approved: its state is {first.state}{cause}; {step}")


def leave_up(desk: Desk, draft: Draft) -> None:
    """Answers the flags on a post that is out. It names no rendition, so it lets nothing out."""
    if draft.id not in flagged_posts(desk):
        raise BylineError(f"draft {draft.id[:8]} is not up with a flag; see `byline status`")
    keep(desk, Verdict(draft.id, True))


def reject(desk: Desk, draft: Draft, reason: str = "") -> None:
    """Final, at every outlet, and stronger than any approval from any machine."""
    clean_urls = footprint(desk, draft).clean_urls
    keep(desk, Verdict(draft.id, False, reason=" ".join(reason.split()), clean_urls=clean_urls))
