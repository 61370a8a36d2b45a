"""A thing is called only what the evidence calls it: `Petrel, a safety drill` needs its grounds."""

from collections.abc import Iterator
from itertools import product

from byline.audit.case import Case, Fault, Passage
from byline.audit.naming import is_name, read_names
from byline.audit.rules.attribution import REPORTED
from byline.audit.words import is_past, stems, vocabulary

ARTICLES = ("a", "an")
LINKS = vocabulary("a an the our its their 's is was as which called named dubbed known")
LONGEST_LINK = 8


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    known = stems(word for source in case.sentences for word in source.words)
    for name in _names(case) if case.is_cited else ():
        label = _label(claim, name)
        named, called = (stems(claim.words[at] for at in span) for span in (name, label))
        # A name that only the title gives stands for the source's `it`, and a label in other
        # words after `is` is for the checker to judge.
        is_reworded = claim.plain_at(name.stop) not in ARTICLES and not called & known
        if not label or not named & known or is_reworded:
            continue
        if not any(_ties(source, named, called) for source in case.everything):
            words = claim.spell(label)
            yield Fault(f"the source does not call {claim.spell(name)} {words!r}", words)


def _names(case: Case) -> list[range]:
    """An ordinary word that opens the claim is a name too, if the evidence has it as one."""
    names = list(read_names(case.claim))
    opening = case.places.get(0)
    if (
        opening
        and not any(0 in name for name in names)
        and is_name(case.passages[opening.sentence], opening.word)
    ):
        names.insert(0, range(1))
    return names


def _label(claim: Passage, name: range) -> range:
    """The words after `Petrel, a` or `Petrel is a`, up to the first function word."""
    article = name.stop + (claim.plain_at(name.stop) in ("is", "was"))
    if claim.plain_at(article) not in ARTICLES:
        return range(0)
    rest = claim.rest_of_clause(article)
    if article == name.stop:
        # In `At Norvane, a robot…` and `…Norvane, a lawyer said`, a new clause begins.
        is_opening = not claim.clauses[name[0]] and not claim.words[0].is_content
        is_opening = is_opening and claim.plain_at(0) not in ("the", *ARTICLES)
        is_credit = any(span[0] in rest[-2:] for span in claim.find(REPORTED))
        if is_opening or is_credit or claim.gap(article) == " ":
            return range(0)
    return claim.phrase_after(article)


def _ties(source: Passage, named: set[str], called: set[str]) -> bool:
    """Whether the name and a word of the label stand together, with no verb between them."""
    names, labels = (
        [at for at, word in enumerate(source.words) if word.stem in wanted]
        for wanted in (named, called - named)
    )
    # `Petrel Mini` is not `Petrel Pro`.
    others = [span for span in read_names(source) if _differ(named, source, span)]
    names = [at for at in names if not any(at in span for span in others)]
    return any(_is_linked(source, *pair) for pair in product(names, labels))


def _differ(named: set[str], source: Passage, name: range) -> bool:
    theirs = stems(source.words[at] for at in name)
    return not (named <= theirs or theirs <= named)


def _is_linked(source: Passage, name: int, label: int) -> bool:
    between = range(min(name, label) + 1, max(name, label))
    if len(between) > LONGEST_LINK or not all(_may_link(source, at) for at in between):
        return False
    if label > name or source.clauses[label] == source.clauses[name]:
        return True
    # `Our arm, Wicket, lifts` names the arm; `In drills, Wicket lifts` does not name the drills.
    return all(not source.words[at].text.islower() for at in source.rest_of_clause(name))


def _may_link(source: Passage, at: int) -> bool:
    word = source.words[at]
    is_verb = is_past(word) and source.gap(at) != "-" and source.plain_at(at - 1) not in LINKS
    return word.plain in LINKS or (word.is_content and not is_verb)
