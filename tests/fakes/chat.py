"""A chat engine that answers from a script."""

import json

from byline.models.chat import Reply


class ScriptedChat:
    """Each answer is a Reply, raw text, a value to send as JSON, or an exception to raise."""

    name = "scripted"

    def __init__(self, *answers, model="script"):
        self.answers, self.model, self.asked = list(answers), model, []

    def ask(self, messages, schema, *, max_tokens):
        self.asked.append((messages, schema))
        assert self.answers, f"nothing is scripted for: {messages[-1]['content']}"
        answer = self.answers.pop(0)
        if isinstance(answer, Exception):
            raise answer
        if isinstance(answer, Reply):
            return answer
        return Reply(answer if isinstance(answer, str) else json.dumps(answer), 100, 10)

    @property
    def shown(self):
        """Everything that the model has seen."""
        return "\n".join(message["content"] for messages, _ in self.asked for message in messages)
