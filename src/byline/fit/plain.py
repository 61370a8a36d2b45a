"""Sentences as readers see them. Code, never a model, adds quotation marks and attribution."""

from collections.abc import Sequence

from byline.records.written import Draft, Sentence


def attributed(sentences: Sequence[Sentence]) -> list[str]:
    """One string a sentence. Call it on exactly the sentences that will stand together."""
    texts, speaking = [], ""
    for sentence in sentences:
        if sentence.kind != "quote":
            texts.append(sentence.text)
        elif sentence.attribution == speaking:
            texts.append(f"“{sentence.text}”")
        else:
            texts.append(f"{sentence.attribution}: “{sentence.text}”")
        speaking = sentence.attribution if sentence.kind == "quote" else ""
    return texts


def draft_text(draft: Draft) -> str:
    """The whole draft as plain text."""
    return "\n\n".join([*attributed(draft.sentences), *(link.url for link in draft.links)])
