"""What may happen, is planned or is still to come is not told as done or certain."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.naming import calendar_name
from byline.audit.words import is_past

POSSIBLE = """may, might, could(?! not), possibly, potentially, perhaps, probably, apparently,
    (?<!more )(?<!less )(?<!as )likely, appear(?:s|ed)? to, seem(?:s|ed)?, suggests? that,
    risks(?= \\w+ing )"""
INTENDED = """plan(?:s|ned|ning)? (?:to|on), intend*, aim(?:s|ed|ing)? to, hop(?:e|es|ed|ing),
    expect(?:s|ed|ing)?, anticipat*, want(?:s|ed|ing)? to, seek*, sought, in (?:\\w+ )?talks,
    consider(?:s|ing), propos(?:e|es|ed|ing), exploring, weighing, pledg*, promis(?:e|es|ed),
    (?:set|due|slated|poised|scheduled|on track) to, (?:tr(?:y|ies|ied|ying)|attempt*) to,
    threaten* to, prepar(?:es|ing) to, forecast*, predicts, projected, agreed? to, working to,
    (?:goal|aim|plan) is, look(?:s|ing) to, negotiating"""
OPEN = f"{POSSIBLE}, {INTENDED}"
# Each kind of hedge, and the other words that keep its doubt alive.
HEDGES = tuple(
    (phrases(hedge), phrases(others))
    for hedge, others in (
        (
            POSSIBLE,
            """can, would, chance*, risks?, expect*, estimat*, believ*, if, whether, consider*,
            possib*, potential, suggest*, indicat*, points? to, weighing, allow*, lets?""",
        ),
        (
            INTENDED,
            """plans?, planned, goals?, aims?, target*, intent*, proposals?, talks, negotiat*,
            discuss*, ask*, may, might, could, would, should, likely, efforts?, commit*, vow*,
            projects?, deal, schedul*, estimat*, demand*, bid, eye(?:s|ing), mull*, sees""",
        ),
        ("would(?! go on)", f"{OPEN}, will, going to, can, should, (?:is|are) to, if"),
        (
            "can(?! not)",
            f"{OPEN}, able, abilit*, capab*, possib*, lets?, allow*, enabl*, support*, option*",
        ),
        (
            "must, should",
            """need*, ha(?:s|ve|d) to, ought, requir*, oblig*, mandat*, recommend*, advi[sc]*,
            urg*, call(?:s|ed)? (?:for|on), want*, expect*, likely""",
        ),
    )
)
FUTURE = phrases("will, going to")
STILL_TO_COME = phrases(f"{OPEN}, will, would, going to, can, should, to be, upcoming")
AHEAD = phrases(r"next, later, soon, coming, tomorrow, 20\d\d, (?:is|are) \w+ing, starting")
NEAR = 4
DONE = ("has", "have", "had", "was", "were", "already", "now")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for hedge, others in HEDGES:
        stand_ins = (*claim.find(hedge), *claim.find(others))
        for number, source, span in case.found(hedge):
            if calendar_name(source, span[0]):
                continue
            is_hedged = any(_stands_for(case, mine[0], number, span) for mine in stand_ins)
            if not is_hedged and (kept := _kept(case, number, source, span)):
                yield _dropped(claim, kept, source.spell(span))
    if not claim.has(STILL_TO_COME):
        for number, source, span in case.found(FUTURE):
            if (kept := _kept(case, number, source, span)) and not _looks_ahead(claim, kept[0]):
                yield _dropped(claim, kept, source.spell(span))


def _stands_for(case: Case, index: int, number: int, hedge: range) -> bool:
    """A word copied from elsewhere in the source, as in `the Plus plan`, stands for no hedge."""
    place = case.places.get(index)
    if place is None or place.run < 3:
        return True
    return place.sentence == number and hedge.start - NEAR <= place.word < hedge.stop + NEAR


def _kept(case: Case, number: int, source: Passage, span: range) -> list[int]:
    """The claim's words from the hedge's scope, if they include its verb or most of the rest."""
    scope = [i for i in source.rest_of_clause(span[-1])[:8] if source.words[i].is_content]
    if not scope:
        return []
    kept = case.carried(number, range(scope[0], scope[-1] + 1))
    has_verb = case.carried(number, range(scope[0], scope[0] + 1))
    return kept if has_verb or len(kept) >= max(2, len(scope) * 0.6) else []


def _looks_ahead(claim: Passage, verb: int) -> bool:
    """The present tense serves for the future only with a date, or as in `is cutting`."""
    before = [claim.plain_at(at) for at in range(verb - 3, verb)]
    is_done = any(word in DONE for word in before) or (
        is_past(claim.words[verb]) and before[-1] not in ("is", "are", "be", "being")
    )
    is_dated = any(calendar_name(claim, index) for index in range(len(claim.words)))
    return not is_done and (is_dated or claim.has(AHEAD))


def _dropped(claim: Passage, kept: list[int], hedge: str) -> Fault:
    words = claim.spell(range(min(kept), max(kept) + 1))
    return Fault(f"the source qualifies {words!r} with {hedge!r}", words)
