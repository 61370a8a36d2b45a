"""An index can lose or change a row and break no query. Nothing may go out because of it."""

from datetime import timedelta

import pytest

from byline.gate import verdicts
from byline.publish.outlets.base import NotSent
from tests.fakes.drafts import add_draft
from tests.fakes.outlet import outlet, run


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM lookups WHERE name LIKE 'intent.%'",
        "DELETE FROM records WHERE kind = 'intent'",
        """UPDATE records SET line = CAST(replace(line, ':"folder:', ':"f0lder:') AS BLOB)
        WHERE kind = 'intent'""",
    ],
)
def test_an_index_that_silently_forgot_a_post_does_not_double_it(make_desk, account, damage):
    desk = make_desk(outlet())
    add_draft(desk)
    run(desk)
    desk.index.database.run(lambda db: db.executescript(damage))
    run(desk)
    assert len(account.posts) == 1


def test_an_index_that_silently_forgot_a_rejection_does_not_send(make_desk, account):
    desk = make_desk(outlet())
    verdicts.reject(desk, add_draft(desk))
    desk.index.rows("DELETE FROM lookups WHERE name LIKE 'verdict.%'")
    run(desk)
    assert account.posts == []


@pytest.mark.parametrize("is_retold", [False, True], ids=["same draft", "same link"])
def test_an_index_that_silently_forgot_a_receipt_does_not_bring_back_a_deleted_post(
    make_desk, account, is_retold
):
    desk = make_desk(outlet())
    draft = add_draft(desk)
    run(desk)
    account.settle = lambda intent: None  # The owner has deleted it there.
    desk.index.rows("DELETE FROM records WHERE kind = 'receipt'")
    if is_retold:
        desk.clock += timedelta(days=30)
        add_draft(desk, "Skua", clean_urls=draft.clean_urls)
    run(desk)
    assert account.tries == 1


def test_a_sound_index_is_not_made_again(make_desk, account, monkeypatch):
    desk = make_desk(outlet() + outlet("other"))
    add_draft(desk)
    account.errors = [NotSent("down")]
    monkeypatch.setattr(desk.index, "rebuild", pytest.fail)
    run(desk)
    run(desk)
    assert len(account.posts) == 2
