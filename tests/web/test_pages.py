from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byline.web.exchange import NoArticle, Wall
from byline.web.markup import MAX_ELEMENTS, Line
from byline.web.pages import MAX_ELEMENTS_SEARCHED, MAX_TEXT_CHARS, Page, read_fragment, read_page
from byline.web.publishers import is_site_of, publisher_name
from tests.conftest import NOW
from tests.fakes.web import PARAGRAPHS, article, paragraphs


def read(*extra, **named):
    return read_page(article(texts=[*PARAGRAPHS, *extra], **named).encode())


def test_a_page_is_its_article_and_nothing_else():
    page = read()
    assert (page.title, page.site) == ("Tidal battery opens", "The Elwin Courier")
    assert page.text.split("\n") == [page.title, *PARAGRAPHS]


def test_only_a_declared_date_counts():
    assert read("Copyright 2019. Updated 4 March 2021.").published is None
    meta = '<meta property="article:published_time" content="2031-03-04T07:00:00+01:00">'
    linked = '<script type="application/ld+json">{"datePublished": "2031-03-04T06:00Z"}</script>'
    assert read(head=meta).published == read(head=linked).published == NOW


@pytest.mark.parametrize(
    "reader", [read, lambda *more: read_fragment("", paragraphs(PARAGRAPHS + more))]
)
def test_each_line_is_known_for_what_it_is(reader):
    page = reader(
        "<h2>How it works</h2>",
        "Run <code>tide status</code> to\nsee the level.",
        "<blockquote><p>It will never work, said nobody.</p></blockquote>",
        "<ul><li>Twelve turbines turn.</li></ul>",
        "<pre><code>level = 3\nprint(level)</code></pre>",
        "<table><tr><td>Spring</td><td><p>120</p></td></tr></table>",
    )
    assert page.lines[-7:] == (
        Line("heading", "How it works"),
        Line("prose", "Run tide status to see the level."),
        Line("quote", "It will never work, said nobody."),
        Line("item", "Twelve turbines turn."),
        Line("code", "level = 3"),
        Line("code", "print(level)"),
        Line("table", "Spring | 120"),
    )


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It took 10<sup>25</sup> steps.", "It took 10^25 steps."),
        ("It covers 40 m<sup>2</sup> on the 4<sup>th</sup>.", "It covers 40 m^2 on the 4th."),
        ("It took 2<sup>n</sup> or 2<sup>k+1</sup> steps.", "It took 2^n or 2^(k+1) steps."),
        ("Le 2<sup>e</sup> pont porte le n<sup>o</sup> 4.", "Le 2e pont porte le no 4."),
        ("It sells Petrel<sup>TM</sup> and Skua<sup>®</sup>.", "It sells PetrelTM and Skua®."),
        ('See <a href="/a">it<span> (opens in a new tab)</span></a> now.', "See it now."),
        ('It is <span style="text-decoration: line-through">free</span> $9.', "It is $9."),
        ("It took 2<sup>1</sup>&frasl;<sub>2</sub> days.", "It took 2 1⁄2 days."),
        ("It costs <del>$30</del> $20 a month.", "It costs $20 a month."),
        ('It opened in 2031<sup><a href="#n">7</a></sup> at last.', "It opened in 2031 at last."),
        ("It opened at last.<sup>12</sup>", "It opened at last."),
        ("It opened on <time>4 March</time> at noon.", "It opened on 4 March at noon."),
        ("She called it <q>a waste</q> then.", "She called it “a waste” then."),
        ('She called it "<q>a waste</q>" then.', 'She called it "a waste" then.'),
        ("It fell to 10<sup>–3</sup> at last.", "It fell to 10^–3 at last."),
        ("It covers 40 metres<sup>2</sup> now.", "It covers 40 metres^2 now."),
        ('It suits <a href="/a">noisy speech</a><sup>3</sup> best.', "It suits noisy speech best."),
        ("It takes log<sub>2</sub>8 steps.", "It takes log[2]8 steps."),
        ("It emits no CO<sub>2</sub> at all.", "It emits no CO2 at all."),
        ("It errs on <math><mo>&lt;</mo></math>7% of days.", "It errs on [formula]7% of days."),
        ('It moved by <img alt="minus" src="m.png">3 points.', "It moved by [image]3 points."),
        ("It needs <span hidden>1</span>310 MB now.", "It needs 310 MB now."),
        ('It needs <span style="display:none">1</span>310 MB now.', "It needs 310 MB now."),
        ('It is <span class="line-through">not</span> free now.', "It is [not] free now."),
        ('It is free<span class="tooltip-text"> for some</span>.', "It is free[ for some]."),
        ("It is <button>non-commercially</button> licensed.", "It is [non-commercially] licensed."),
        ("It is not true that<br>Petrel is free.", "It is not true that Petrel is free."),
        ("It needs 3\x9610 MB, for \x8019.", "It needs 3–10 MB, for €19."),
        ("Write to ana@courier.example today.", "Write to [redacted] today."),
    ],
)
def test_markup_that_carries_meaning_is_not_flattened(markup, text):
    assert read(markup).lines[-1].text == text
    assert read_fragment("", paragraphs([*PARAGRAPHS, markup])).lines[-1].text == text


@pytest.mark.parametrize(
    "markup",
    [
        'Testers gave the battery <span class="rating">2 out of</span> 5 stars for its noise.',
        '<span class="author">Nobody but </span>Ida Brandt has seen the battery at work so far.',
    ],
)
def test_a_line_that_the_extractor_took_words_from_is_not_prose(markup):
    *others, last = read(markup).lines
    assert last.kind == "caption" and others[-1].kind == "prose"


def test_xhtml_with_a_prefix_keeps_its_meaning():
    markup = "<h:p>It is <h:del>not</h:del> free for 10<h:sup>3</h:sup> days.</h:p>"
    assert read_fragment("", paragraphs() + markup).lines[-1].text == "It is free for 10^3 days."


def test_plain_text_with_angle_brackets_is_not_read_as_markup():
    text = "It is free for firms with <ten staff, and $900 for those with >ten staff."
    assert read_fragment("", "\n\n".join([*PARAGRAPHS, text])).lines[-1].text == text


@pytest.mark.parametrize(
    ("declared", "heading", "title"),
    [
        ("Battery beats rivals", "Battery beats rivals, maker says", "heading"),
        ("Battery stores 120 MWh", "Battery stores 12 MWh", "heading"),
        ("Battery beats rivals", "Exclusive Battery beats rivals ¶", "declared"),
        ("Battery beats rivals", "The Elwin Courier", "declared"),
        ("Battery beats rivals", "Battery beats rivals<button>Copy page</button>", "declared"),
        ("Battery beats rivals", "Battery beats rivals <small>By Ida Brandt</small>", "declared"),
        ("Introducing Elwin Tidal Two", "Elwin Tidal", "declared"),
    ],
)
def test_the_title_is_the_headline_that_readers_see(declared, heading, title):
    page = read(title=heading, head=f'<meta property="og:title" content="{declared}">')
    assert page.title == {"declared": declared, "heading": heading}[title]


def test_a_title_is_not_cut_at_a_dash_of_its_own():
    title = "Battery beats rivals – or so its maker claims"
    markup = f"<html><head><title>{title} | The Elwin Courier</title></head>{paragraphs()}</html>"
    assert read_page(markup.encode()).title == title


def test_a_placeholder_is_no_date():
    assert not read(head='<meta itemprop="datePublished" content="0001-01-01T00:00Z">').published


@pytest.mark.parametrize(
    ("encoding", "words"), [("windows-1252", "café – “crème”"), ("shift_jis", "潮汐電池")]
)
def test_a_charset_declared_only_in_a_late_meta_tag(encoding, words):
    head = f'<script>{"var a = 1;" * 9000}</script><meta charset="{encoding}">'
    markup = article(texts=[*PARAGRAPHS, f"They say {words} there."], head=head)
    assert words in read_page(markup.encode(encoding), "text/html").text


def test_long_text_stops_at_the_end_of_a_sentence():
    text = read(" ".join(f"Turbine {n} turns all night." for n in range(3000))).text
    assert MAX_TEXT_CHARS - 40 < len(text) <= MAX_TEXT_CHARS
    assert text.endswith("all night.")


@pytest.mark.parametrize(
    "notice",
    [
        "We and our partners use cookies and similar technologies to store information on your "
        "device. This helps to deliver content and measure audiences. Select Accept all to agree.",
        "Subscribe today to continue reading this story from the harbour desk. Plans start at "
        "only four pounds each month, billed yearly. Already a subscriber? Sign in here.",
        "Checking if the site connection is secure before sending anybody onward to the harbour "
        "news pages. Please enable JavaScript and cookies to continue with this request.",
        "We are performing scheduled maintenance on our servers. The harbour desk is sorry for "
        "any trouble that this causes its readers. Please check back soon.",
    ],
)
def test_a_notice_in_place_of_the_article_is_discarded(notice):
    with pytest.raises(Wall):
        read_page(article(texts=[notice]).encode())


def test_a_report_about_cookies_and_paywalls_is_kept():
    report = "Regulators say sites must let readers reject cookies, and subscribers may cancel."
    assert read(report).text.endswith(report)


def test_a_short_report_of_maintenance_is_kept():
    report = (
        "The Elwin ferry is down for maintenance until Monday, the harbour company said. Buses "
        "will carry passengers round the bay every twenty minutes while its engine is replaced."
    )
    assert read_page(article(texts=[report]).encode()).text.endswith(report)


def test_an_article_that_is_pulled_is_behind_no_wall():
    with pytest.raises(NoArticle) as refusal:
        read_page(article(texts=["We are reviewing this story. Check back later."]).encode())
    assert not isinstance(refusal.value, Wall)


def test_a_thin_page_is_discarded_and_its_menu_does_not_pad_it():
    menu = "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(60))
    with pytest.raises(NoArticle, match="distinct words"):
        read_page(article(texts=["Soon."]).replace("<nav>", f"<nav><ul>{menu}</ul>").encode())


def test_text_without_spaces_is_not_taken_for_thin():
    text = "港口公司周一在埃尔温港启用了一座潮汐电池，可储存一百二十兆瓦时的电力。"
    assert text in read_page(article(texts=[text]).encode()).text


def test_an_arxiv_page_yields_the_abstract():
    page = read_page(
        '<html><head><meta name="citation_arxiv_id" content="3103.01234">'
        '<meta name="citation_title" content="Tides"><title>[3103.01234] Tides</title></head><body>'
        '<blockquote class="abstract mathjax"><span class="descriptor">Abstract:</span>'
        f"{' '.join(PARAGRAPHS)}</blockquote><p>{'Tools for citing papers. ' * 40}</p>".encode()
    )
    assert (page.title, page.lines) == ("Tides", (Line("prose", " ".join(PARAGRAPHS)),))


def test_a_wikipedia_page_yields_the_body():
    page = read_page(
        '<html><head><title>Tide - Wikipedia</title></head><body><h1>Tide</h1><div id="mw-content-'
        'text"><div role="note">For the soap, see here.</div><table class="infobox"><tr><td>Moon'
        f'</td></tr></table>{paragraphs()}<h2>Uses<span class="mw-editsection">[edit]</span></h2>'
        '<p>Mills use it.<sup class="reference"><a href="#c">[4]</a></sup></p><h2>See also</h2>'
        "<ul><li>Waves</li></ul></div></body></html>".encode()
    )
    assert page.text.split("\n") == [*PARAGRAPHS, "Uses", "Mills use it."]


@pytest.mark.parametrize("tag", ["<div>", "<blockquote>", "<ul><li>", "<table><tr><td>", "<sup>"])
def test_very_deep_markup_gives_text_or_a_clear_error(tag):
    for depth in (200, 100_000):
        for reader in (lambda m: read_page(m.encode()), lambda m: read_fragment("", m)):
            with suppress(NoArticle):
                assert reader(article(texts=[*PARAGRAPHS, tag * depth])).text


def test_too_many_elements_are_refused():
    with pytest.raises(NoArticle, match="elements"):
        read("<i></i>" * MAX_ELEMENTS)


TAGS = [
    "p",
    "li",
    "sup",
    "q",
    "del",
    "tr",
    "td",
    "table",
    "pre",
    "code",
    "br",
    "nav",
    "footer",
    "blockquote",
    "body",
    "html",
    "a",
    "h1",
    "time",
]


@given(st.lists(st.sampled_from([f"<{s}{t}>" for t in TAGS for s in ("", "/")]) | st.text()))
def test_any_markup_gives_clean_lines_or_a_clear_error(pieces):
    markup = "".join(pieces)
    for reader in (read, lambda more: read_fragment("", paragraphs() + more)):
        with suppress(NoArticle):
            assert all(len(line.text.splitlines()) == 1 for line in reader(markup).lines)


@pytest.mark.parametrize(
    ("site", "url", "feed", "name"),
    [
        ("The Courier", "https://cdn.example/a", "Feed", "The Courier"),
        ("www.harbourworks.com", "http://127.0.0.1/a", "", "Harbour Works"),
        ("The Elwin Courier", "https://www.elwincourier.co.uk/a", "", "The Elwin Courier"),
        ("The Elwin Courier", "https://ecourier.com/a", "", "The Elwin Courier"),
        ("The Norvane Blog", "https://blog.norvane.fr/a", "", "The Norvane Blog"),
        ("Quay Notes by Norvane", "https://norvane.com/a", "", "Norvane"),
        ("", "https://blog.harbourworks.com/a", "", "Harbour Works"),
        ("", "https://ana.harbourworks.com/a", "", "ana.harbourworks.com"),
        ("", "https://www.quay.example/a", "Quay Notes", "Quay Notes"),
        ("Wikimedia Foundation, Inc.", "https://en.wikipedia.org/wiki/Tide", "", "Wikipedia"),
    ],
)
def test_the_publisher_is_named_as_the_page_names_it(site, url, feed, name):
    assert publisher_name(Page("T", (Line("prose", PARAGRAPHS[0]),), site), url, feed) == name


@pytest.mark.parametrize("site", ["The Elwin Courier", "elwincourier.com", "Elwin Courier News"])
@pytest.mark.parametrize(
    "host",
    ["quay.com", "elwincourier.quay.com", "elwincourier-leaks.com", "my-docs.elwincourier.io"],
)
def test_a_page_cannot_take_another_publishers_name(site, host):
    page = Page("T", (Line("prose", PARAGRAPHS[0]),), site)
    assert publisher_name(page, f"https://{host}/a") == host


def test_a_bare_host_is_spelled_as_the_owner_names_a_source():
    page = Page("T", (Line("prose", "Nothing in this text names the site."),))
    names = ["Tolliver Blog", "NorVane News"]
    assert publisher_name(page, "https://norvane.com/a", known=names) == "NorVane"
    assert publisher_name(page, "https://norvane.example.io/a", known=names) == "norvane.example.io"


def test_a_source_vouches_for_its_own_site_and_not_for_a_subdomain():
    assert is_site_of("https://www.quay.example/a", "https://feeds.quay.example/all")
    assert not is_site_of("https://ana.quay.example/a", "https://quay.example/feed")


def test_a_site_name_can_bring_no_link_or_mention():
    assert read(site="Follow @ana at https://a.example").site == ""


@pytest.mark.parametrize("misread_as", ["latin-1", "cp1252"])
def test_double_encoded_text_is_mended(misread_as):
    right = "Norvane’s café — twice the size"
    wrong = right.encode().decode(misread_as)
    head = f'<meta property="og:title" content="{wrong}">'
    for page in (
        read(f"{wrong}.", head=head),
        read_fragment(wrong, paragraphs([*PARAGRAPHS, wrong])),
    ):
        assert page.title == right and right in page.lines[-1].text


def test_text_that_only_looks_double_encoded_is_left_alone():
    text = "The café’s owner said “olé” at the château, and in SÃO PAULO."
    assert read(text).lines[-1].text == text


def test_only_the_start_of_a_crowded_page_is_searched_and_no_paragraph_is_cut():
    crowded = "Its turbines never " + "<i></i>" * MAX_ELEMENTS_SEARCHED + "fail in winter."
    page = read(crowded, "The county council meets on Friday to settle the cost of dredging.")
    assert page.text.split("\n") == [page.title, *PARAGRAPHS]


def test_a_huge_menu_does_not_crowd_the_article_out():
    menu = "<nav>" + '<a href="/">Home</a>' * MAX_ELEMENTS_SEARCHED
    assert read_page(article().replace("<nav>", menu).encode()).lines == read().lines
