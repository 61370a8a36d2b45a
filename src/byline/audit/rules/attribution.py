"""Who said it stays who said it, and an allegation stays an allegation."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.naming import read_names
from byline.audit.words import stems

ALLEGES = """alleg(?:e|es|ed|edly|ing), accus(?:e|es|ed|ing), claim(?:s|ed|ing)?, rumou?r*,
    reportedly, purported*, supposedly, suspect(?:s|ed), unverified, unconfirmed, contend(?:s|ed),
    charged with, familiar with, reports suggest, said to"""
OPINES = """argu(?:e|es|ed|ing), believ(?:e|es|ed), thinks?, estimates, estimated that,
    warn(?:s|ed)?, insist(?:s|ed)?, assert(?:s|ed)?, predict(?:s|ed) that,
    (?:are|is) finding that, declar(?:es|ed) that, advis(?:es|ed), recommend(?:s|ed),
    urg(?:es|ed|ing), fear(?:s|ed)?,
    (?:specif[iy]|stipulat|assum|suppos|pretend|imagin)*(?: to \\w+)? that"""
SAYS = """says?, said, saying, according to, told, tells, testified, wr(?:ote|ites) (?:that|in|on),
    (?:stat(?:es|ed)|not(?:es|ed)|explain(?:s|ed)|report(?:s|ed)) that,
    (?<=s )(?:state|note|explain|report) that"""
ALLEGATION = phrases(ALLEGES)
DOUBT = phrases(
    f"{ALLEGES}, alleg*, accus*, according to (?:\\w+ )?(?:reports?|sources), su(?:es|ed)"
)
OPINION = phrases(OPINES)
SAYING = phrases(SAYS)
ATTRIBUTED = f"""{ALLEGES}, {OPINES}, {SAYS}, call(?:s|ed), describ*, announc*, express*, per,
    su(?:es|ed|ing), cit(?:es|ed|ing), suggest*, statement, predict*, add(?:s|ed) that, emphasi*,
    critici*, prais*, sees, view*, expect*, estimat*, caution*, heard, report*,
    stat(?:es|ed|ing), not(?:es|ed|ing), explain*, den(?:y|ies|ied), fear*, worr*, puts,
    wr(?:ote|ites), complain*, lament*, remark(?:s|ed), comment(?:s|ed), label(?:s|l?ed), dubbed,
    characteri*, mention*, maintain(?:s|ed) that, vow*, pledg*, promis*, words, opinion,
    specifie[sd], assum*, (?<=s )find that"""
NEUTRAL = phrases(ATTRIBUTED)
# These verbs also vouch for what was said.
REPORTED = phrases(f"{ATTRIBUTED}, confirm*, reveal*, admit*, acknowledg*, finds, found")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for phrase, is_kept in (
        (ALLEGATION, _is_still_alleged),
        (OPINION, _is_still_reported),
        (SAYING, _is_still_said),
    ):
        for number, source, span in case.found(phrase):
            kept = case.carried(number, _reported_part(source, span))
            # "As experts have warned, …" is the writer's own statement.
            is_endorsed = source.plain_at(source.clauses.index(source.clauses[span[0]])) == "as"
            if len(kept) >= 2 and not is_endorsed and not is_kept(case, source, span):
                words = claim.spell(range(min(kept), max(kept) + 1))
                yield Fault(f"the source only reports this ({source.spell(span)!r})", words)
    yield from _wrong_speaker(case)


def _reported_part(source: Passage, span: range) -> range:
    """What follows the verb or, when it closes the sentence, all that came before."""
    # "The suspected thief" doubts its noun, and not the rest of the sentence.
    if source.plain_at(span[0] - 1) in ("a", "an", "the") and source.plain_at(span[0])[-2:] == "ed":
        return range(span.stop, min(span.stop + 3, len(source.words)))
    clause = source.clauses[span[0]]
    closes = len(source.words) - span.stop < 4
    is_tag = source.plain_at(span[0]) in ("according", "familiar")
    is_inverted = source.clauses[span[0] - 1] != clause and '"' in source.gap(span[0])
    if clause and (closes or is_tag or is_inverted):
        return range(span.start)
    return range(span.stop, len(source.words))


def _is_still_alleged(case: Case, source: Passage, span: range) -> bool:
    """`The Courier reports that` would turn one party's allegation into a paper's finding."""
    claim = case.claim
    accusers = {w.stem for w in source.words[max(0, span[0] - 4) : span[0]] if w.is_content}
    is_hearsay = source.plain_at(span[0]) in ("reportedly", "familiar", "reports")
    return claim.has(DOUBT) or any(
        is_hearsay or accusers & _speaker(claim, verb) for verb in claim.find(NEUTRAL)
    )


def _is_still_reported(case: Case, _source: Passage, _span: range) -> bool:
    return case.claim.has(NEUTRAL)


def _is_still_said(case: Case, source: Passage, span: range) -> bool:
    """A page often states in one place what it attributes in another; a cited fact cannot."""
    # A speaker that the fact itself does not name is credited by code.
    if not case.is_cited or any(each.speaker not in each.text for each in case.evidence):
        return True
    claim, speaker = case.claim, _speaker(source, span)
    is_named = bool(speaker & stems(claim.words))
    subject = source.plain_at(span.stop + (source.plain_at(span.stop) == "that"))
    if not claim.has(REPORTED):
        return is_named and subject in ("it", "its")
    credited = set().union(*(_speaker(claim, verb) for verb in claim.find(REPORTED)))
    is_insider = bool(speaker & case.voice_stems) or "our" in source.plain.split()
    return is_named or is_insider or not credited <= case.voice_stems or not credited


def _wrong_speaker(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for verb in (*claim.find(SAYING), *claim.find(OPINION)):
        speaker = _speaker(claim, verb, names_only=True)
        said = stems(claim.words[index] for index in _reported_part(claim, verb)) - speaker
        if not speaker or not case.restated or speaker <= case.voice_stems:
            continue
        source = max(case.restated.values(), key=lambda each: len(said & stems(each.words)))
        others = [_speaker(source, span, names_only=True) for span in source.find(REPORTED)]
        if any(others) and not speaker & {word.stem for word in source.words}:
            words = " ".join(word.text for word in claim.words if word.stem in speaker)
            yield Fault(f"in the source it is not {words} who says this", words)


def _speaker(passage: Passage, verb: range, *, names_only: bool = False) -> set[str]:
    """The stems of the words beside a verb of saying, on the side where its subject stands."""
    clause = passage.clauses[verb[0]]
    beside = [at for at in range(verb[0]) if passage.clauses[at] == clause][-6:]
    if passage.plain_at(verb[0]) == "according" or not beside:
        beside = list(passage.rest_of_clause(verb[-1])[:6])
    named = {index for name in read_names(passage) for index in name}
    return {
        passage.words[at].stem
        for at in beside
        if passage.words[at].is_content and (at in named or not names_only)
    }
