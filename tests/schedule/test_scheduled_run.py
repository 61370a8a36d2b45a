import subprocess
from datetime import UTC, datetime

from byline.demo.sites import invented_web
from byline.records.published import Receipt
from byline.records.runs import Run
from byline.schedule.log import MAX_BYTES, log_file
from byline.schedule.wake import wake_for

SETTINGS = """
interests = ["speech recognition models", "AI agents"]
fetch = {delay = 0, allow_hosts = ["127.0.0.1"]}
embedding.engine = "words"
writer.engine = "quotes"
outlets.blog = {kind = "jekyll", per_day = 1}
"""


def test_the_installed_command_does_the_day_s_work_once_and_sends_a_later_approval(
    make_desk, byline
):
    def wake():
        command = wake_for(desk)
        done = subprocess.run([command.python, *command.arguments], capture_output=True, check=True)
        desk.refresh()
        return done.stdout + done.stderr

    now = datetime.now(UTC)
    with invented_web(now) as sources:
        feeds = "".join(f'[[sources]]\nurl = "{source.url}"\n' for source in sources)
        desk = make_desk(f'schedule.at = "{now:%H:%M}"{SETTINGS}{feeds}', folder="Zoë's 100% desk")
        wake()
    assert (wake(), desk.count(Run), desk.count(Receipt)) == (b"", 1, 0)
    draft = byline("--desk", desk.path, "drafts")[1].split()[0]
    assert byline("--desk", desk.path, "approve", draft)[0] == 0
    wake()
    assert desk.count(Receipt) == 1


def test_a_full_log_keeps_its_newest_lines_and_its_writer(make_desk, byline):
    desk = make_desk('machines.here.roles = ["publish"]')
    log_file().parent.mkdir(parents=True, exist_ok=True)
    with log_file().open("ab", buffering=0) as held:
        held.write(b"an old line\n" * (MAX_BYTES // 10))
        byline("--desk", desk.path, "run", "--scheduled")
        held.write(b"a new line\n")
    assert log_file().stat().st_size < MAX_BYTES
    assert set(log_file().read_bytes().splitlines()) == {b"an old line", b"a new line"}
