"""What the alignment says about each word of a claim, as numbers for the fitted score."""

import math
from itertools import pairwise
from typing import NamedTuple

from byline.audit.case import Case, Passage
from byline.audit.naming import read_names
from byline.audit.quantities import read_quantities
from byline.audit.words import stems, vocabulary

PRONOUNS = vocabulary("he she him her his they them their it its")


class WordFeatures(NamedTuple):
    is_content: bool
    is_name_or_number: bool
    is_pronoun: bool
    opens_with_pronoun: bool
    is_new: bool  # a content word that the checker's evidence lacks
    is_new_in_cited: bool
    is_new_function_word: bool
    is_nowhere: bool  # nor anywhere else in the source
    replaces: bool  # the source has another word between the same neighbours
    estranged: float  # the share of its neighbours that its source sentence lacks
    new_pairs: float
    log_run: float
    # The rest are the same for every word of a claim.
    coverage: float
    passages: float
    log_length: float
    is_cited: bool


def word_features(case: Case, premise: str) -> list[WordFeatures]:
    claim, places = case.claim, case.places
    shown = {word.stem for word in Passage(premise).words}
    anywhere = {word.stem for passage in case.everything for word in passage.words}
    pairs = {(a.stem, b.stem) for passage in case.everything for a, b in pairwise(passage.words)}
    is_new_pair = [False, *((a.stem, b.stem) not in pairs for a, b in pairwise(claim.words)), False]
    spans = (*read_names(claim), *(quantity.span for quantity in read_quantities(claim)))
    content = [index for index, word in enumerate(claim.words) if word.is_content]
    placed = [index for index in content if index in places]
    rows = []
    for index, word in enumerate(claim.words):
        is_new = word.is_content and index not in places and word.stem not in shown
        rows.append(
            WordFeatures(
                is_content=word.is_content,
                is_name_or_number=any(index in span for span in spans),
                is_pronoun=word.plain in PRONOUNS,
                opens_with_pronoun=word.plain in PRONOUNS and not index,
                is_new=is_new,
                is_new_in_cited=is_new and case.is_cited,
                is_new_function_word=not word.is_content and word.stem not in shown,
                is_nowhere=is_new and word.stem not in anywhere,
                replaces=word.is_content and _replaces(case, index),
                estranged=_estranged(case, index, placed),
                new_pairs=(is_new_pair[index] + is_new_pair[index + 1]) / 2,
                log_run=math.log(places[index].run) if index in places else 0,
                coverage=len(placed) / max(1, len(content)),
                passages=len(case.passages) / 4,
                log_length=math.log(len(claim.words)),
                is_cited=case.is_cited,
            )
        )
    return rows


def _replaces(case: Case, index: int) -> bool:
    anchors = {at: place for at, place in case.places.items() if place.run > 1}
    left = next((anchors[at] for at in range(index - 1, index - 4, -1) if at in anchors), None)
    right = next((anchors[at] for at in range(index + 1, index + 4) if at in anchors), None)
    if index in anchors or not left or not right or left.sentence != right.sentence:
        return False
    own = case.places.get(index)
    is_between = own and own.sentence == left.sentence and left.word < own.word < right.word
    return 1 < right.word - left.word <= 5 and not is_between


def _estranged(case: Case, index: int, placed: list[int]) -> float:
    neighbours = sorted((at for at in placed if at != index), key=lambda at: abs(at - index))[:4]
    if index not in placed or not neighbours:
        return 0
    held = stems(case.passages[case.places[index].sentence].words)
    return sum(case.claim.words[at].stem not in held for at in neighbours) / len(neighbours)
