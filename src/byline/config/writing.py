"""Which model writes, and in what voice."""

from typing import Annotated, Literal

from byline.config.base import Table, about

Engine = Literal["auto", "quotes", "ollama", "openai", "embedded"]


class WriterSettings(Table, frozen=True, kw_only=True):
    engine: Annotated[Engine, about("What writes the posts.")] = "auto"
    model: Annotated[str, about("The model's name, or for `embedded` a hub name or path.")] = ""
    url: Annotated[str, about("The model server's address.")] = ""
    allow_remote: Annotated[bool, about("Allow a server outside your own network.")] = False
    per_run: Annotated[int, about("Most drafts in one run.", ge=1)] = 3


class ReviewerSettings(Table, frozen=True, kw_only=True):
    model: Annotated[str, about("The reviewer's model. Empty means the writer's.")] = ""


class VoiceSettings(Table, frozen=True, kw_only=True):
    description: Annotated[str, about("How you write, in a sentence or two.")] = ""


class DigestSettings(Table, frozen=True, kw_only=True):
    stories: Annotated[int, about("Most stories in a digest.", ge=1, le=12)] = 5


class DiscussSettings(Table, frozen=True, kw_only=True):
    turns: Annotated[int, about("Turns in a discussion.", ge=2, le=20)] = 6
