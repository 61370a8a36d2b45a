"""Who said it stays who said it, and an allegation stays an allegation."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.naming import read_names

ALLEGES = """alleg*, accus*, claim(?:s|ed|ing)?, rumou?r*, reportedly, purported*, supposedly,
    suspect(?:s|ed), unverified, unconfirmed, contend*, charged with, familiar with"""
OPINES = "argu(?:e|es|ed|ing), believ*, think*, estimat(?:es|ed), warn(?:s|ed), insist*, assert*"
SAYS = """says?, said, saying, according to, told, tells, wr(?:ote|ites), stat(?:es|ed),
    not(?:es|ed), explain(?:s|ed), report(?:s|ed)"""
ALLEGATION = phrases(ALLEGES)
OPINION = phrases(OPINES)
SAYING = phrases(SAYS)
REPORTED = phrases(
    f"""{ALLEGES}, {OPINES}, {SAYS}, call(?:s|ed), describ*, announc*, confirm*, express*, per,
    su(?:es|ed|ing), lawsuit, cit(?:es|ed|ing), suggest*, reveal*, admit*, acknowledg*, statement,
    finds, found, predict*, add(?:s|ed) that, emphasi*, urg(?:es|ed), critici*, prais*, sees,
    view*, expect*, estimat*"""
)


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for phrase in (ALLEGATION, OPINION):
        for number, source, span in case.found(phrase):
            kept = case.carried(number, _reported_part(source, span))
            if len(kept) >= 2 and not _is_attributed(case, source, span, phrase is ALLEGATION):
                words = claim.spell(range(min(kept), max(kept) + 1))
                yield Fault(f"the source only reports this ({source.spell(span)!r})", words)
    yield from _wrong_speaker(case)


def check_said(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for number, source, span in case.found(SAYING):
        kept = case.carried(number, _reported_part(source, span))
        if number == 0 and len(kept) >= 3 and not claim.has(REPORTED):
            words = claim.spell(range(min(kept), max(kept) + 1))
            yield Fault(f"the source only reports this ({source.spell(span)!r})", words)


def _reported_part(source: Passage, span: range) -> range:
    """What follows the verb or, when it closes the sentence, what came before its clause."""
    clause = source.clauses[span[0]]
    if clause and clause == source.clauses[-1] and len(source.words) - span.stop < 7:
        return range(len(source.words))
    return range(span.stop, len(source.words))


def _is_attributed(case: Case, source: Passage, span: range, is_allegation: bool) -> bool:
    claim = case.claim
    if not is_allegation or claim.has(ALLEGATION):
        return claim.has(REPORTED)
    # "The Courier reports that…" would turn one party's allegation into a paper's finding.
    accusers = {w.stem for w in source.words[max(0, span[0] - 4) : span[0]] if w.is_content}
    is_hearsay = source.plain_at(span[0]) in ("reportedly", "familiar", "claims", "claimed")
    return any(
        accusers & _speaker(claim, verb) or (is_hearsay and not accusers)
        for verb in claim.find(REPORTED)
    )


def _wrong_speaker(case: Case) -> Iterator[Fault]:
    claim = case.claim
    voices = {word.stem for voice in case.voices for word in voice.words}
    for verb in claim.find(SAYING):
        speaker = _speaker(claim, verb, names_only=True)
        said = [
            case.places[index].sentence
            for index in _reported_part(claim, verb)
            if index in case.places and claim.words[index].stem not in speaker
        ]
        if not speaker or not said or speaker & voices:
            continue
        source = case.passages[max(said, key=said.count)]
        others = [_speaker(source, span, names_only=True) for span in source.find(REPORTED)]
        if any(others) and not speaker & {word.stem for word in source.words}:
            words = " ".join(word.text for word in claim.words if word.stem in speaker)
            yield Fault(f"in the source it is not {words} who says this", words)


def _speaker(passage: Passage, verb: range, *, names_only: bool = False) -> set[str]:
    """The stems of the words beside a verb of saying, on the side where its subject stands."""
    clause = passage.clauses[verb[0]]
    before = [at for at in range(verb[0]) if passage.clauses[at] == clause][-6:]
    if passage.plain_at(verb[0]) == "according" or not before:
        before = list(passage.rest_of_clause(verb[-1])[:6])
    named = {index for name in read_names(passage) for index in name}
    return {
        passage.words[at].stem
        for at in before
        if passage.words[at].is_content and (at in named or not names_only)
    }
