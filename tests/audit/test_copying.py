from hypothesis import given
from hypothesis import strategies as st

from byline.audit.copying import copied_runs
from tests.audit.judging import checks

SOURCE = "Norvane’s new speech model, Petrel, is small enough to run on an old phone (it says)."


def copied(text):
    return [text[start:end] for start, end in copied_runs(text, SOURCE)]


def test_seven_copied_words_are_no_run():
    assert copied("It seems small enough to run on an old laptop.") == []


def test_eight_copied_words_are_a_run_without_the_marks_around_it():
    assert copied("It seems (small enough to run on an old phone).") == [
        "small enough to run on an old phone"
    ]


def test_case_and_apostrophes_do_not_hide_a_run():
    assert copied("So norvane's new speech model, Petrel, is small enough!") == [
        "norvane's new speech model, Petrel, is small enough"
    ]


@given(st.integers(0, 8), st.integers(8, 16))
def test_a_marked_run_is_a_verbatim_quotation(start, length):
    text = f"Then {' '.join(SOURCE.split()[start : start + length])} indeed."
    (run,) = copied(text)
    assert "quotation" not in checks(text.replace(run, f"“{run}”"), SOURCE)
