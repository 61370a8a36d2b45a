"""A server of OpenAI's chat API that refuses what a real one would silently get wrong."""

import json
import threading

from tests.fakes.service import LoopbackServer


class FakeOpenAI(LoopbackServer):
    """Each reply is text, a value to send as JSON, or a function that gives the whole answer."""

    def __init__(self, *replies, models=("nomic-embed-text", "wren:1b"), key=""):
        super().__init__()
        self.replies, self.models, self.key = list(replies), models, key
        self.stopping = threading.Event()

    def __exit__(self, *_):
        self.stopping.set()
        super().__exit__()

    def answer(self, request):
        if request.token != self.key:
            return 401, {"error": {"message": f"Invalid API Key {request.token}"}}
        if request.path == "/v1/models":
            return 200, {"data": [{"id": name} for name in self.models]}
        body = request.json
        assert request.path == "/v1/chat/completions"
        assert body["response_format"]["json_schema"]["schema"]["type"] == "object"
        assert body["chat_template_kwargs"] == {"enable_thinking": False}
        if body["model"] not in self.models:
            return 404, {"error": {"message": f"The model `{body['model']}` does not exist."}}
        if callable(reply := self.replies.pop(0)):
            return reply(self)
        whole = reply if isinstance(reply, str) else json.dumps(reply)
        text = whole[: 4 * body["max_tokens"]]
        reason = "stop" if text == whole else "length"
        return 200, {
            "choices": [{"message": {"content": text}, "finish_reason": reason}],
            "usage": {"prompt_tokens": 100, "completion_tokens": (len(text) + 3) // 4},
        }
