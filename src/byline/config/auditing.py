"""How sentences are checked."""

from typing import Annotated

from byline.config.base import Table, about


class AuditSettings(Table, frozen=True, kw_only=True):
    checker: Annotated[str, about("Another entailment model: a hub name or a folder.")] = ""
