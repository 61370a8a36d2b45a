"""A file to paste from, for owners who connect no account."""

from pathlib import Path

from byline.config.social import TextSettings
from byline.desk.desk import Desk
from byline.errors import OutletError
from byline.files import write_whole
from byline.publish.outlets.base import NotSent, Outlet, Unclear
from byline.publish.outlets.folders import require_writable
from byline.records.published import Delivery, Intent, Receipt, Rendition
from byline.terminal import note


class Text(Outlet):
    def __init__(self, desk: Desk, name: str, settings: TextSettings) -> None:
        self.desk = desk
        self.name = name
        self.folder = settings.folder_in(desk.path)

    def prepare(self, rendition: Rendition) -> dict[str, str]:
        day = self.desk.now().astimezone(self.desk.settings.zone).date()
        return {"file": f"{day}-{rendition.draft[:8]}.txt"}

    def send(self, intent: Intent) -> Delivery:
        path = self.folder / intent.keys["file"]
        if not path.exists():
            try:
                write_whole(path, ("\n\n".join(intent.rendition.parts) + "\n").encode())
            except OSError as error:
                failure = Unclear if path.exists() else NotSent
                raise failure(
                    f"cannot write {path}: {error.strerror}; make room or correct the outlet's path"
                ) from error
        return Delivery(path.as_uri(), (path.name,))

    def settle(self, intent: Intent) -> Delivery | None:
        return self.send(intent) if (self.folder / intent.keys["file"]).exists() else None

    def retract(self, receipt: Receipt) -> None:
        if not receipt.delivery.ids:
            super().retract(receipt)
        path = self.folder / Path(receipt.delivery.ids[0]).name
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise OutletError(f"cannot delete {path}: {error.strerror}; delete it") from error
        note(f"For {self.name} only the file can be removed: if you pasted it, delete that post.")

    def check(self) -> None:
        require_writable(self.folder)
