import pytest
from hypothesis import given
from hypothesis import strategies as st

from byline.web.urls import clean_url, page_address, typed_address, web_link


@pytest.mark.parametrize(
    "url",
    [
        "http://WWW.Courier.example:80/caf%C3%A9/?b=2&a=1",
        "https://courier.example/café?utm_source=rss&a=1&fbclid=x&b=2#comment-12",
        "https://courier.example./café/amp/?a=1&b=2&ref=front#publisher=1",
        "https://courier.example/café/index.html?a=1&b=2#top",
    ],
)
def test_spellings_of_one_page_clean_to_one(url):
    assert clean_url(url) == "courier.example/café?a=1&b=2"


def test_what_tells_pages_apart_is_kept():
    tails = ["/a", "/A", "/a?id=1", "/a?id=2", ":8080/a", "/a#v1-2", "/a#v1-3"]
    assert len({clean_url(f"https://courier.example{tail}") for tail in tails}) == len(tails)


@pytest.mark.parametrize("path", ["abs/3103.01234v2", "pdf/3103.01234.pdf", "html/3103.01234v1/"])
def test_every_form_of_a_paper_is_its_abstract(path):
    assert clean_url(f"http://export.arxiv.org/{path}") == "arxiv.org/abs/3103.01234"
    assert page_address(f"https://arxiv.org/{path}") == "https://arxiv.org/abs/3103.01234"


@pytest.mark.parametrize("typed", [" a.example/f ", "feed://a.example/f", "<https://a.example/f>"])
def test_addresses_as_people_type_them(typed):
    assert typed_address(typed) == "https://a.example/f"


@given(st.sampled_from(["", "https://", "http://a.example", "//"]), st.text("a1:/[]@#?%. \n\0é℀"))
def test_any_link_is_refused_or_can_be_cleaned(start, rest):
    if link := web_link(start + rest, "https://courier.example/feed"):
        assert link.isprintable()
        assert clean_url(link) == clean_url(link.replace("https://", "http://", 1))
