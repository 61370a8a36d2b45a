"""Whether each model that this machine needs is here, and gives the kind of answer it should."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter
from typing import Literal

import msgspec
from msgspec.structs import replace

from byline.audit.auditor import Auditor, Evidence
from byline.config.settings import Settings
from byline.config.writing import WriterSettings
from byline.desk.desk import Desk
from byline.doctor import Check, attempt
from byline.errors import ModelError
from byline.models.chat import Message, schema_of
from byline.models.embedder import ENCODERS
from byline.models.engines import open_chat
from byline.models.needs import needs, uses_chat
from byline.report import Report

SLOWEST_TOKENS_A_SECOND = 2
_FACT = "Harbour Works opened a tidal battery at Port Elwin on Monday."
# Nothing in the prompt names these fields, so only a server that binds the schema gets them.
_PROMPTS = ("Say hello, in JSON.", f"Restate this in a few words, in JSON: {_FACT}")


class _Answer(msgspec.Struct, forbid_unknown_fields=True):
    shelf: Literal["energy", "sport"]
    opened_on: Literal["Monday", "Friday"]
    town: Literal["Port Elwin", "Marsh End"]


def check_models(desk: Desk) -> Iterator[Check]:
    settings, roles = desk.settings, desk.settings.roles_of(desk.machine)
    missing = {need.job: need for need in needs(settings, roles) if not need.is_here}
    for job, test in (("encoder", _try_encoder), ("checker", _try_checker)):
        if (need := missing.get(job)) and need.comes_unasked:
            yield Check("warn", job, f"{need.model} is not here yet; run `byline models fetch`")
        elif _is_used(job, desk):
            yield attempt(job, partial(test, settings))
    if not uses_chat(settings, roles):
        return
    writers = {"writer": settings.writer}
    if "write" in roles and settings.reviewer.model not in ("", settings.writer.model):
        writers["reviewer"] = replace(settings.writer, model=settings.reviewer.model)
    for job, writer in writers.items():
        if (need := missing.get(job)) and writer.engine == "embedded":
            yield Check("fail", job, f"{need.model} is not here; run `byline models fetch`")
            continue
        try:
            yield _try_chat(job, writer)
        except ModelError as error:
            yield Check("fail", job, str(error))


def _is_used(job: str, desk: Desk) -> bool:
    if job == "encoder":
        return desk.holds("collect")
    return desk.holds("write") and desk.settings.writer.engine != "quotes"


def _try_encoder(settings: Settings) -> str:
    encoder = ENCODERS[settings.embedding.engine](settings.embedding)
    return f"{encoder.name}, {encoder.encode([_FACT], False).size} dimensions"


def _try_checker(settings: Settings) -> str:
    auditor, evidence = Auditor(settings.audit), [Evidence(_FACT)]
    true = auditor.check_claim("Harbour Works opened a tidal battery.", evidence)
    false = auditor.check_claim("Harbour Works opened a tidal battery and a museum.", evidence)
    if false.passed or not true.passed:
        raise ModelError("it misjudged a plain sentence; remove `checker` under [audit]")
    return "it passes a true sentence and stops a false one"


def _try_chat(job: str, settings: WriterSettings) -> Check:
    report = Report(quiet=True)
    if not (chat := open_chat(settings, report)):
        state: Literal["warn", "fail"] = "fail" if settings.model else "warn"
        return Check(state, job, " ".join(report.notes))
    schema = schema_of(_Answer)
    # The first call loads the model, and is not timed.
    for prompt, max_tokens in zip(_PROMPTS, (1, 120), strict=True):
        started = perf_counter()
        reply = chat.ask([Message(role="user", content=prompt)], schema, max_tokens=max_tokens)
    seconds = perf_counter() - started
    try:
        msgspec.json.decode(reply.text, type=_Answer)
    except msgspec.DecodeError:
        fix = "update the server, or name another model under [writer]"
        return Check("fail", job, f"{chat.model} did not keep to the JSON schema; {fix}")
    speed = reply.output_tokens / seconds
    pace = f"{speed:.1f} tokens a second" if speed else f"a reply in {seconds:.1f} s"
    found = f"{chat.model} ({chat.name}) keeps to a schema, at {pace}"
    if 0 < speed < SLOWEST_TOKENS_A_SECOND:
        return Check("warn", job, f"{found}; `byline models list` has smaller ones")
    return Check("ok", job, found)
