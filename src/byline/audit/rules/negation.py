"""A `not` is neither added nor lost."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases

NEGATION = phrases(
    r"""not(?! only| just), no(?! more than| less than| fewer than| \d+), never, neither, none,
    nobody, without"""
)
IMPLIED = phrases(
    """un(?!der|it|i[fqov]|til|veil|lock)\\w{4}*, non*, nor, nothing, lack*, fail*, refus*, declin*,
    den(?:y|ies|ied|ying), reject*, stop*, drop*, end(?:s|ed)?, ban(?:s|ned)?, prevent*, avoid*,
    keep* \\w+(?: \\w+)? from, free, yet to, remov*, exclud*, disabl*, zero, instead, rather than,
    ruled? out, impossible, inability, absen*, \\w{3}*less, barred, block*, discontinu*, only"""
)


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for span in claim.find(NEGATION):
        scope = claim.rest_of_clause(span[-1])
        sources = {case.places[index].sentence for index in scope if index in case.places}
        if case.restated and not any(
            _is_negative(case.passages[n]) for n in sources or case.restated
        ):
            words = claim.spell(range(max(0, span[0] - 1), scope[:2].stop))
            yield Fault(f"the source has no negation to match {words!r}", words)
    for number, source, span in case.found(NEGATION):
        scope = source.rest_of_clause(span[-1])
        head = [
            index
            for index in scope
            if source.words[index].is_content and source.plain_at(index) != "longer"
        ][:2]
        kept = case.carried(number, range(head[0], head[-1] + 1)) if head else []
        if kept and len(kept) >= len(head) and not _is_negative(claim):
            original = source.spell(range(span[0], head[-1] + 1))
            words = claim.spell(range(min(kept), max(kept) + 1))
            yield Fault(f"the source says {original!r}", words)


def _is_negative(passage: Passage) -> bool:
    return passage.has(NEGATION) or passage.has(IMPLIED)
