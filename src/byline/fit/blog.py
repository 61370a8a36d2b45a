"""A draft as a Jekyll or Hugo post: one Markdown file, each sentence footnoted to its quote."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from urllib.parse import quote
from zoneinfo import ZoneInfo

from byline.config.blogs import BlogTable
from byline.fit.markdown import escape, inert_title, link, slugify
from byline.fit.plain import attributed
from byline.records.chosen import Fact
from byline.records.published import Rendition
from byline.records.written import Draft, Link, Sentence

# The draft's id ends each name, so two posts with one title never meet.
POST_NAME = r"\d{4}-\d\d-\d\d-([^/\\]+-)?b[0-9a-f]{8}\.md"
VERSE_LABEL = "Generated verse from a toy language model. It states nothing."
DISCUSSION_LABEL = "A discussion between personas played by language models."
LINE_BREAK = "  \n"
_OPINION = ("take", "verse")


def fit_blog(
    draft: Draft, facts: Mapping[str, Fact], outlet: BlogTable, zone: ZoneInfo
) -> Rendition:
    """The whole file, dated by the draft so that it is the same whenever it is fitted."""
    date = draft.at.astimezone(zone)
    slug = "-".join(filter(None, [slugify(draft.headline.text), f"b{draft.id[:8]}"]))
    filename = f"{date:%Y-%m-%d}-{slug}.md"
    fields: dict[str, object] = {
        "layout": "post",
        "title": inert_title(_title(draft.headline)),
        "date": date.isoformat(timespec="seconds"),
        "description": inert_title(_description(draft)),
        "tags": [inert_title(tag.removeprefix("#")) for tag in draft.tags],
    }
    if outlet.url:
        # Fixed here, so that the receipt's link holds under any site's permalink rules.
        fields["url" if outlet.kind == "hugo" else "permalink"] = _permalink(filename)
    if draft.turns:
        fields["turns"] = [
            {key: inert_title(getattr(turn, key)) for key in turn.__struct_fields__}
            for turn in draft.turns
        ]
    text = front_matter(fields) + "\n" + "\n\n".join(_Body(draft, facts).blocks()) + "\n"
    return Rendition(draft.id, outlet.destination, (text,), filename=filename)


def front_matter(fields: Mapping[str, object]) -> str:
    """JSON values are YAML too, and leave no string open to another reading."""
    lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    return f"---\n{''.join(lines)}---\n"


def post_url(site_url: str, filename: str) -> str:
    return site_url.rstrip("/") + quote(_permalink(filename))


def _title(headline: Sentence) -> str:
    """A quoted headline is the publisher's assertion, and must not read as the owner's."""
    title = attributed([headline])[0]
    return title.removeprefix("From ") if headline.kind == "quote" else title


def _description(draft: Draft) -> str:
    if draft.shape == "digest":
        return " · ".join(f"“{source.title}”" for source in draft.links if source.title)
    return DISCUSSION_LABEL if draft.turns else "".join(attributed(_told(draft)[:1]))


def _told(draft: Draft) -> list[Sentence]:
    """A post may open with its headline, which a page already shows as its title."""
    return [s for s in draft.sentences if s.kind not in _OPINION and s != draft.headline]


def _permalink(filename: str) -> str:
    return "/" + filename.removesuffix(".md").replace("-", "/", 3) + "/"


class _Body:
    """Markdown blocks. Footnotes are numbered as the sentences that need them are written."""

    def __init__(self, draft: Draft, facts: Mapping[str, Fact]) -> None:
        self._draft = draft
        self._facts = facts
        self._marks: dict[tuple[str, ...], str] = {}

    def blocks(self) -> Iterator[str]:
        shapes = {"post": self._post, "digest": self._digest, "discussion": self._discussion}
        yield from shapes[self._draft.shape]()
        if self._draft.disclosure:
            yield f"*{escape(self._draft.disclosure)}*"
        for cited, mark in self._marks.items():
            yield f"{mark}: " + " ".join(_evidence(self._facts[id_]) for id_ in cited)

    def _post(self) -> Iterator[str]:
        told = _told(self._draft)
        paragraphs: list[str] = []
        for place, line in enumerate(self._lines(told)):
            # The opening line stands alone, and so does each quotation.
            if place > 1 and "quote" not in (told[place - 1].kind, told[place].kind):
                paragraphs[-1] += f" {line}"
            else:
                paragraphs.append(line)
        yield from paragraphs
        yield from self._take([s for s in self._draft.sentences if s.kind in _OPINION])
        yield from self._sources(self._draft.links, self._draft.headline)

    def _digest(self) -> Iterator[str]:
        draft = self._draft
        yield "## TL;DR"
        lines = (" ".join(self._lines(told)) for told in self._by_story("tldr").values())
        yield "\n".join(f"- {line}" for line in lines)
        yield "## What I read"
        yield "\n".join(f"- {_named(source)}" for source in draft.links) + self._mark(
            draft.headline
        )
        if learned := self._by_story("learned"):
            yield "## What I learned"
        for story, told in learned.items():
            sources = [source for source in draft.links if source.story == story]
            yield from (f"### {link(s.title or s.url, s.url)}" for s in sources[:1])
            yield "\n".join(f"- {line}" for line in self._lines(told))
            if names := [link(source.publisher, source.url) for source in sources]:
                yield f"Source: {', '.join(names)}"
        yield from self._take([s for s in draft.sentences if s.section not in ("tldr", "learned")])

    def _discussion(self) -> Iterator[str]:
        yield f"*{DISCUSSION_LABEL}*"
        for turn, said in groupby(self._draft.sentences, lambda sentence: sentence.turn):
            persona = escape(self._draft.turns[turn].persona)
            yield f"**{persona}:** {' '.join(self._lines(list(said)))}"
        yield from self._sources(self._draft.links, self._draft.headline)

    def _take(self, sentences: Sequence[Sentence]) -> Iterator[str]:
        if sentences:
            yield "## My take"
        if prose := [sentence for sentence in sentences if sentence.kind != "verse"]:
            yield " ".join(self._lines(prose))
        if verse := "\n".join(s.text for s in sentences if s.kind == "verse"):
            yield f"*{VERSE_LABEL}*"
            stanzas = (filter(None, map(escape, part.split("\n"))) for part in verse.split("\n\n"))
            yield "\n>\n".join(LINE_BREAK.join(f"> {line}" for line in lines) for lines in stanzas)

    def _sources(self, sources: Sequence[Link], headline: Sentence) -> Iterator[str]:
        # A title can hold no footnote, so the headline's stands by the sources.
        if sources:
            label = "Source" if len(sources) == 1 else "Sources"
            yield f"**{label}:** {'; '.join(map(_named, sources))}{self._mark(headline)}"

    def _by_story(self, section: str) -> dict[str, list[Sentence]]:
        stories: dict[str, list[Sentence]] = {}
        for sentence in self._draft.sentences:
            if sentence.section == section:
                stories.setdefault(sentence.story, []).append(sentence)
        return stories

    def _lines(self, sentences: Sequence[Sentence]) -> list[str]:
        texts = zip(attributed(sentences), sentences, strict=True)
        return [escape(text) + self._mark(sentence) for text, sentence in texts]

    def _mark(self, sentence: Sentence) -> str:
        if not sentence.facts:
            return ""
        # Named after the draft, since a theme may show several posts on one page.
        fresh = f"[^{self._draft.id[:4]}-{len(self._marks) + 1}]"
        return self._marks.setdefault(sentence.facts, fresh)


def _named(source: Link) -> str:
    return f"{link(source.title or source.url, source.url)} ({escape(source.publisher)})"


def _evidence(fact: Fact) -> str:
    speaker = f"{escape(fact.speaker)}, in " if fact.speaker else ""
    return f"“{escape(fact.quote)}” — {speaker}{link(fact.publisher, fact.url)}"
