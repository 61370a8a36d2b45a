"""What every chat engine offers, and the one way to get a checked answer from it."""

import re
from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypedDict

import msgspec

from byline.errors import ModelError

Schema = dict[str, Any]

CONTEXT_TOKENS = 4096
_THINK_TAG = re.compile(r"<\|?/?(think|thinking|thought|channel)\b", re.IGNORECASE)


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Reply(msgspec.Struct, frozen=True):
    text: str
    prompt_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False  # it ran into max_tokens, or stopped without saying that it was done


class Chat(Protocol):
    @property
    def name(self) -> str:
        """The engine, as the settings call it."""

    @property
    def model(self) -> str: ...

    def ask(self, messages: Sequence[Message], schema: Schema, *, max_tokens: int) -> Reply:
        """One call at temperature 0, with thinking off. Raises ModelError when it is down."""


class BadReply(ModelError):
    """The model answered twice, and neither answer could be used."""


class OffMachine(ModelError):
    """Using this model would send text away from the owner's own network."""


def ask_json[T](chat: Chat, messages: Sequence[Message], answer: type[T], *, max_tokens: int) -> T:
    """An answer of that msgspec type, after at most one retry."""
    schema = schema_of(answer)
    reply = chat.ask(messages, schema, max_tokens=max_tokens)
    try:
        return _parse(reply, answer)
    except ValueError:
        # Some servers ignore the schema, and the same prompt would only get the same reply.
        hint = f"Be brief. Reply with only JSON of this schema: {_as_text(schema)}"
        again = Message(role="user", content=f"{messages[-1]['content']}\n\n{hint}")
        reply = chat.ask([*messages[:-1], again], schema, max_tokens=max_tokens * 3 // 2)
    try:
        return _parse(reply, answer)
    except ValueError as error:
        raise BadReply(
            f"{chat.model} twice gave no usable reply ({error}); "
            "if this keeps happening, name a larger model under [writer]"
        ) from error


def schema_of(answer: type[Any]) -> Schema:
    """With the object itself at the top, where servers look for it."""
    (top,), definitions = msgspec.json.schema_components([answer])
    if "$ref" in top:
        top = definitions.pop(top["$ref"].rpartition("/")[2])
    return top | {"$defs": definitions} if definitions else top


def _as_text(schema: Schema) -> str:
    return msgspec.json.encode(schema).decode()


def _parse[T](reply: Reply, answer: type[T]) -> T:
    if reply.cut_off:
        raise ValueError("it was cut off")
    if not reply.text.strip():
        raise ValueError("it was empty")
    try:
        parsed = msgspec.json.decode(reply.text, type=answer)
    except msgspec.DecodeError as error:
        raise ValueError(f"it was not the JSON asked for: {error}") from error
    # Searched after decoding, because JSON may spell a tag with escapes.
    if _THINK_TAG.search(msgspec.json.encode(parsed).decode()):
        raise ValueError("it held think tags")
    return parsed
