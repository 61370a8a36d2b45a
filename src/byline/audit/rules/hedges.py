"""What may happen, is planned or is still to come is not told as done or certain."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.naming import calendar_name

POSSIBLE = """may, might, could(?! not), possibl*, potential*, perhaps, likely, probabl*,
    appears? to, appeared to, seem*, suggest*, apparent*"""
INTENDED = """plan(?:s|ned|ning)? (?:to|on), intend*, aim(?:s|ed|ing)? to, hop(?:e|es|ed|ing),
    expect*, anticipat*, want(?:s|ed|ing)? to, seek*, sought, in (?:\\w+ )?talks, consider(?:s|ing),
    propos(?:e|es|ed|ing), explor(?:es|ing), (?:set|due|slated|poised|scheduled|on track) to,
    pledg*, promis(?:e|es|ed), tr(?:y|ies|ied|ying) to, attempt(?:s|ed|ing)? to, threaten* to,
    prepar(?:es|ing) to, forecast*, predict(?:s|ed), projected, agree[ds]? to, working to"""
HEDGES = tuple(
    (phrases(hedge), phrases(f"{hedge}, {equals}"))
    for hedge, equals in (
        (
            POSSIBLE,
            "can, would, chance*, risk*, expect*, estimat*, believ*, if, whether, consider*",
        ),
        (
            INTENDED,
            """plan*, goal*, aim*, target*, intent*, proposal*, talks, negotiat*, discuss*, ask*,
            may, might, could, would, should, likely, effort*, commit*, look(?:s|ing) to, vow*,
            project*, weigh*, deal, schedul*, estimat*, demand*""",
        ),
    )
)
FUTURE = phrases("will, would, going to")
STILL_OPEN = phrases(f"{POSSIBLE}, {INTENDED}, will, would, going to, can, should, to be, upcoming")
DONE = phrases("has, have, had, was, were, already, now")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for hedge, equals in HEDGES:
        if claim.has(equals):
            continue
        for number, source, span in case.found(hedge):
            if not calendar_name(source, span[0]) and (kept := _kept(case, number, source, span)):
                yield _dropped(claim, kept, source.spell(span))
    if not claim.has(STILL_OPEN):
        for number, source, span in case.found(FUTURE):
            if (kept := _kept(case, number, source, span)) and _is_done(claim, kept[0]):
                yield _dropped(claim, kept, source.spell(span))


def _kept(case: Case, number: int, source: Passage, span: range) -> list[int]:
    """The claim's words from the hedge's scope, if they include its verb or most of the rest."""
    scope = [i for i in source.rest_of_clause(span[-1])[:8] if source.words[i].is_content]
    if not scope:
        return []
    kept = case.carried(number, range(scope[0], scope[-1] + 1))
    has_verb = case.carried(number, range(scope[0], scope[0] + 1))
    return kept if has_verb or len(kept) >= max(2, len(scope) * 0.6) else []


def _is_done(claim: Passage, index: int) -> bool:
    word = claim.words[index]
    near = range(max(0, index - 3), index)
    return any(span[0] in near for span in claim.find(DONE)) or (
        word.plain.endswith("ed") and claim.plain_at(index - 1) not in ("is", "are", "be")
    )


def _dropped(claim: Passage, kept: list[int], hedge: str) -> Fault:
    words = claim.spell(range(min(kept), max(kept) + 1))
    return Fault(f"the source qualifies {words!r} with {hedge!r}", words)
