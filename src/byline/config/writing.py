"""Which model writes, and in what voice."""

import re
from typing import Annotated, Literal

from byline.config.base import Table, about

Engine = Literal["auto", "quotes", "ollama", "openai", "embedded"]
MAX_HASHTAGS = 3


class WriterSettings(Table, frozen=True, kw_only=True):
    engine: Annotated[Engine, about("What writes the posts.")] = "auto"
    model: Annotated[str, about("The model's name, or for `embedded` a hub name or path.")] = ""
    url: Annotated[str, about("The model server's address. Ollama's default is OLLAMA_HOST.")] = ""
    allow_remote: Annotated[bool, about("Allow a server outside your own network.")] = False
    per_run: Annotated[int, about("Most drafts in one run.", ge=1)] = 3
    tokens_per_run: Annotated[
        int, about("No new draft is begun once a run has spent this many tokens.", ge=1)
    ] = 20_000
    timeout: Annotated[float, about("Seconds that one reply may take.", ge=0.1)] = 300
    threads: Annotated[int, about("CPU threads for the model; 0 lets it choose.", ge=0)] = 0


class ReviewerSettings(Table, frozen=True, kw_only=True):
    model: Annotated[str, about("The reviewer's model. Empty means the writer's.")] = ""


class VoiceSettings(Table, frozen=True, kw_only=True):
    description: Annotated[str, about("How you write, in a sentence or two.")] = ""
    samples: Annotated[tuple[str, ...], about("Posts of yours, for the model to learn from.")] = ()
    banned: Annotated[tuple[str, ...], about("Phrases that no post may hold, even quoted.")] = ()
    ban_cliches: Annotated[bool, about("Keep the shipped machine clichés out of prose.")] = True
    emoji: Annotated[int, about("Most emoji in one sentence.", ge=0)] = 0
    max_words: Annotated[int, about("Most words in a post's sentences.", ge=30, le=400)] = 120
    sentence_words: Annotated[
        int, about("Most words in one sentence of the model's.", ge=10, le=80)
    ] = 35
    quoted_words: Annotated[int, about("Most words quoted from one source.", ge=20, le=200)] = 110
    take: Annotated[bool, about("Let the model end a post with a line of opinion.")] = False
    hashtags: Annotated[tuple[str, ...], about("Up to three hashtags for every post.")] = ()
    disclosure: Annotated[str, about("A last line, such as how the post was made.")] = ""

    def __post_init__(self) -> None:
        if len(self.hashtags) > MAX_HASHTAGS:
            raise ValueError(f"a post takes at most {MAX_HASHTAGS} hashtags; remove some")
        for tag in self.hashtags:
            if not re.fullmatch(r"#?\w+", tag):
                raise ValueError(f'{tag!r} is not a hashtag; write it as one word, like "OpenData"')


class DigestSettings(Table, frozen=True, kw_only=True):
    stories: Annotated[int, about("Most stories in a digest.", ge=1, le=12)] = 5
    tags: Annotated[tuple[str, ...], about("Tags for every digest.")] = (
        "agent",
        "learning-log",
        "web-notes",
    )
    take: Annotated[
        Literal["auto", "template", "verse"],
        about('Who writes "My take": the chat model if any, a template, or the tiny voice.'),
    ] = "auto"
    checkpoint: Annotated[
        str, about("A tiny voice that you trained, relative to the desk. Empty is the shipped one.")
    ] = ""


class Persona(Table, frozen=True, kw_only=True):
    name: Annotated[str, about("The name in the transcript.")]
    character: Annotated[str, about("How this persona sees things, in a few words.")] = "a sceptic"


class DiscussSettings(Table, frozen=True, kw_only=True):
    turns: Annotated[int, about("Turns in a discussion.", ge=2, le=20)] = 6
    tokens: Annotated[
        int, about("No new turn is begun once a discussion has spent this many tokens.", ge=1)
    ] = 8000
    collector: Annotated[Persona, about("Speaks first, on the machine that collects.")] = Persona(
        name="Statler", character="a dry sceptic who doubts the evidence"
    )
    writer: Annotated[Persona, about("Answers, on the machine that writes.")] = Persona(
        name="Waldorf", character="a grumpy sceptic who doubts that it matters"
    )
