"""A checker that needs no model. The rules in code still run before it."""

from byline.audit.auditor import Auditor
from byline.config.auditing import AuditSettings
from byline.errors import ModelError
from byline.models.checker import Reading


class ScriptedChecker:
    """Supports every claim but those that contain one of `doubted`."""

    def __init__(self, *doubted, down=False):
        self.doubted = doubted
        self.down = down
        self.asked = []

    def read(self, evidence, claim):
        if self.down:
            raise ModelError("the checker is down; try again later")
        self.asked.append((evidence, claim))
        return Reading(0.01 if any(words in claim for words in self.doubted) else 0.999)


def scripted_auditor(*doubted, down=False):
    return Auditor(AuditSettings(), checker=ScriptedChecker(*doubted, down=down))
