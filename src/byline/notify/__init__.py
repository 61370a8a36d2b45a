"""Tells the owner what needs them, once, and tells a heartbeat service that all is well."""

from collections.abc import Sequence

from byline import secrets, terminal
from byline.desk.desk import Desk
from byline.errors import BylineError, explained
from byline.notify import channels
from byline.records.notices import Notice
from byline.records.runs import Pass
from byline.schedule.attempts import failing_stations


def notify(desk: Desk, passes: Sequence[Pass]) -> None:
    """Call after every run, idle ones too. A failure here never fails the run."""
    if desk.is_replay or not passes:
        return
    for step in (_tell, _beat):
        try:
            step(desk)
        except (BylineError, OSError) as error:
            terminal.note(f"notify: {explained(error)}")


def _tell(desk: Desk) -> None:
    if not (addresses := secrets.get(channels.ADDRESSES)):
        return
    from byline.notify.messages import current_messages

    messages = {message.subject: message for message in current_messages(desk)}
    ended = [n for n in desk.find(Notice, open_on=desk.machine) if n.subject not in messages]
    desk.append(*(Notice(notice.subject, "over") for notice in ended))
    told = {
        key for key, notice in desk.get_many(Notice, messages).items() if notice.state != "over"
    }
    if fresh := [message for subject, message in messages.items() if subject not in told]:
        title = ", ".join(dict.fromkeys(message.title for message in fresh))
        body = "\n\n".join(message.text for message in fresh)
        refusals = channels.send(addresses, f"Byline: {title}", body)
        # Recorded after sending: an owner would rather hear twice than never.
        desk.append(*(Notice(one.subject, "open" if one.lasting else "told") for one in fresh))
        for refusal in refusals:
            terminal.note(f"notify: {refusal}")


def _beat(desk: Desk) -> None:
    url = secrets.get(channels.HEARTBEAT)
    if url and not failing_stations(desk):
        channels.ping(url)
