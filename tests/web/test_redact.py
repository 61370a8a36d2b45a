import time

import pytest

from byline.web.redact import redact


@pytest.mark.parametrize(
    "contact",
    [
        "ana.b+news@mail.courier.example",
        "zoë@café.example",
        "ana [at] courier [dot] example",
        "+1 415 555 0134",
        "+14155550134",
        "+44 (0)20 7946 0958",
        "+33 1 99 00 12 34",
        "(415) 555-0134",
        "415-555-0134",
        "415.555.0134",
        "415 555 0134",
        "1-800-555-0134",
        "020 7946 0958",
        "01 99 00 12 34",
    ],
)
def test_addresses_and_phone_numbers_are_taken_out(contact):
    assert redact(f"Reach Ana, {contact}, or {contact}.") == "Reach Ana, [redacted], or [redacted]."


def test_bare_digits_go_only_when_announced_as_a_phone_number():
    assert redact("Tel: 4155550134") == "Tel: [redacted]"
    assert redact("Call us at 555-0134.") == "Call us at [redacted]."


@pytest.mark.parametrize(
    "text",
    [
        "1500000000 tokens",
        "1 500 000 000 tokens, or 1,500,000,000, or 1.500.000.000",
        "+1500000000 tokens, and +15000000000 tokens",
        "version 10.0.19045.3803 and 2.10.1-20310304",
        "arXiv:2401.12345v2, 0704.0001 and hep-th/9901001",
        "doi:10.1145/3442188.3445922 and ISBN 978-0-306-40615-7",
        "CVE-2031-12345 from 192.168.100.1",
        "2031-03-04 06:00:00 +0100, 04.03.2031 06:00 and 2019-2031",
        "sizes 256 512 1024, or 256-512-1024-2048",
        "pass@1 with left-pad@1.3.0, logo@2x.png and @ana@social.example",
        "up +12.5% to $4155550134",
        "agents call 1000000 functions",
    ],
)
def test_other_numbers_are_left_alone(text):
    assert redact(text) == text


@pytest.mark.parametrize("unit", ["a", "a@", "a.", "1", "1 ", "+1", "0 1-", "call "])
def test_time_does_not_blow_up_on_repetitive_text(unit):
    started = time.process_time()
    redact("@ 1234567 " + unit * 20_000)
    assert time.process_time() - started < 2
