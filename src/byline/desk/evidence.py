"""Whether a fact really stands in its snapshot."""

from typing import Literal, NamedTuple

from byline.desk.desk import Desk
from byline.desk.snapshots import AbsentSnapshot, AlteredSnapshot
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot


class FactFault(NamedTuple):
    """What is absent may yet sync; what is altered will not mend itself."""

    kind: Literal["absent", "altered"]
    message: str


def fact_fault(desk: Desk, fact: Fact) -> FactFault | None:
    snapshot = desk.get(Snapshot, fact.snapshot)
    if not snapshot:
        return FactFault("absent", f"snapshot {fact.snapshot} of fact {fact.id} is missing")
    try:
        text = desk.snapshots.text(snapshot.text)
    except AbsentSnapshot as error:
        return FactFault("absent", str(error))
    except AlteredSnapshot as error:
        return FactFault("altered", str(error))
    if not stands_in(fact, text):
        return FactFault("altered", f"fact {fact.id} is not in the saved text of {snapshot.url}")
    return None


def stands_in(fact: Fact, text: str) -> bool:
    return bool(fact.quote) and text[fact.start : fact.end] == fact.quote
