"""A chat whose replies outlive the run, so that an interrupted pass never pays twice."""

from collections.abc import Sequence
from datetime import timedelta

from byline.desk.cache import Cache
from byline.models.chat import Chat, Message, Reply, Schema
from byline.records.base import content_id
from byline.report import Report

_SPACE = "replies"
_KEPT = timedelta(days=7)


class Remembering:
    """Counts the tokens that were really spent as `tokens` in the report."""

    def __init__(self, chat: Chat, cache: Cache, report: Report, machine: str = "") -> None:
        self.name, self.model = chat.name, chat.model
        self._chat, self._cache, self._report = chat, cache, report
        self._machine = machine
        cache.forget(_SPACE, _KEPT)

    def ask(self, messages: Sequence[Message], schema: Schema, *, max_tokens: int) -> Reply:
        key = content_id(self._machine, self.name, self.model, messages, schema, max_tokens)
        if reply := self._cache.get(_SPACE, key, Reply):
            return reply
        reply = self._chat.ask(messages, schema, max_tokens=max_tokens)
        self._report.count("tokens", reply.prompt_tokens + reply.output_tokens)
        self._cache.put(_SPACE, key, reply)
        return reply
