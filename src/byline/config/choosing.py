"""How stories and their facts are chosen."""

from typing import Annotated, Literal

from msgspec.structs import asdict

from byline.config.base import Table, about


class WeightSettings(Table, frozen=True, kw_only=True):
    """Only their proportions matter."""

    recency: Annotated[float, about("Weight of being new today.", ge=0)] = 1.5
    novelty: Annotated[float, about("Weight of differing from recent posts.", ge=0)] = 1.0
    relevance: Annotated[float, about("Weight of naming your interests.", ge=0)] = 1.0
    semantic: Annotated[float, about("Weight of meaning what your interests mean.", ge=0)] = 0.75
    velocity: Annotated[float, about("Weight of fast-growing coverage.", ge=0)] = 1.5
    actionability: Annotated[float, about("Weight of offering something to use.", ge=0)] = 0.5
    authority: Annotated[float, about("Weight of a trusted publisher.", ge=0)] = 2.0
    signal: Annotated[float, about("Weight of independent publishers.", ge=0)] = 2.0

    def __post_init__(self) -> None:
        if not 0 < sum(asdict(self).values()) < float("inf"):
            raise ValueError("the weights must be ordinary numbers, at least one of them above 0")


class ScoringSettings(Table, frozen=True, kw_only=True):
    threshold: Annotated[
        float,
        about("The least score worth a post. Raise it for fewer, bigger stories.", ge=0, le=1),
    ] = 0.35
    cooldown_days: Annotated[
        int, about("Days before a topic that was covered may come up again.", ge=0, le=60)
    ] = 7
    weights: WeightSettings = WeightSettings()


class FactsSettings(Table, frozen=True, kw_only=True):
    proposer: Annotated[
        Literal["code", "model"],
        about("Who picks a page's facts from the shortlist: code, or this machine's chat model."),
    ] = "code"
    per_page: Annotated[int, about("Most facts taken from one page.", ge=3, le=20)] = 7


class EmbeddingSettings(Table, frozen=True, kw_only=True):
    engine: Annotated[
        Literal["embedded", "ollama", "words"],
        about("The built-in encoder, a model in Ollama, or shared words alone (no download)."),
    ] = "embedded"
    model: Annotated[
        str,
        about(
            "For `embedded`, a hub name or a folder (default Xenova/all-MiniLM-L6-v2); "
            "for `ollama`, a model's name (default nomic-embed-text)."
        ),
    ] = ""
    url: Annotated[str, about("Ollama's address. Empty means OLLAMA_HOST, else this computer.")] = (
        ""
    )
