"""A notification service and a heartbeat monitor in one."""

import json

from tests.fakes.service import LoopbackServer

TOKEN = "hush-hush"


class Inbox(LoopbackServer):
    def __init__(self):
        super().__init__()
        self.messages, self.pings, self.status = [], [], 200

    @property
    def heartbeat(self):
        return f"{self.url}/{TOKEN}"

    @property
    def address(self):
        return self.heartbeat.replace("http", "json", 1)

    def answer(self, request):
        if self.status == 200 and request.method == "GET":
            self.pings.append(request.path)
        elif self.status == 200:
            self.messages.append("{title}\n{message}".format_map(json.loads(request.body)))
        return self.status, b""
