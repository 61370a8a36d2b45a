"""From the writer's settings to a chat engine."""

from pkgutil import resolve_name

from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.models.chat import Chat, OffMachine
from byline.report import Report

# Each is called with the settings, and raises ModelError unless it is ready to answer.
ENGINES = {
    "ollama": "byline.models.ollama:Ollama",
    "openai": "byline.models.openai:OpenAI",
    "embedded": "byline.models.embedded:Embedded",
}
# What `auto` tries, in order. None of these may start a download.
AUTO = (ENGINES["ollama"], "byline.models.embedded:already_here")


def open_chat(settings: WriterSettings, report: Report) -> Chat | None:
    """None means `quotes`. A named engine that is down raises ModelError."""
    if settings.engine == "quotes":
        return None
    if settings.engine != "auto":
        return _open(ENGINES[settings.engine], settings)
    causes = []
    for engine in AUTO:
        try:
            return _open(engine, settings)
        except OffMachine:
            raise
        except ModelError as error:
            causes.append(error)
    report.note(f"Writing with quotes. For prose you need a local model: {causes[0]}")
    return None


def _open(engine: str, settings: WriterSettings) -> Chat:
    chat: Chat = resolve_name(engine)(settings)
    return chat
