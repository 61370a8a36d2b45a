"""How stories and their facts are chosen."""

from typing import Annotated, Literal

from byline.config.base import Table, about


class ScoringSettings(Table, frozen=True, kw_only=True):
    threshold: Annotated[float, about("The least score worth a post.", ge=0, le=1)] = 0.5


class FactsSettings(Table, frozen=True, kw_only=True):
    proposer: Annotated[Literal["code", "model"], about("Who proposes a page's facts.")] = "code"


class EmbeddingSettings(Table, frozen=True, kw_only=True):
    engine: Annotated[Literal["embedded", "ollama"], about("Where vectors come from.")] = "embedded"
