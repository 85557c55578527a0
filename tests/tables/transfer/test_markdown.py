from html.parser import HTMLParser
from urllib.parse import unquote

import cmarkgfm
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from theurgy.tables.transfer.markdown import as_line, as_paragraphs

RENDERERS = [MarkdownIt().render, cmarkgfm.github_flavored_markdown_to_html]
PIECES = [
    *"\\`*_[]()#|~!$<>&@-+=.:;/ \n1aé",
    *("&lt;", "<b>", "<!--", "[a]: b", "[a](b)", "<1@a.b>", "---", "~~~", "**", "1. ", "\xa0"),
    *("https://a.example/", "https://", "ftp://a.b/", "www.a.example", "www.", "%41", ":-", "[ ] "),
]
PLACES = {"# {}": {"h1"}, "- {}": {"ul", "li"}, "{}": {"p"}}


class Page(HTMLParser):
    """The tags, the lines of text and the links' addresses that a renderer gave."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.links = set(), "", []
        self.feed(html)
        self.lines = [line for line in self.text.split("\n") if line]

    def handle_starttag(self, tag, attrs):
        if tag == "a":
            self.links.append(dict(attrs)["href"])
        elif tag != "br":
            self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join).filter(str.strip))
@example("~one\ntwo~")
@example("Head\n:-:")
@example("!www.a.example")
def test_any_text_renders_as_itself(text):
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for render in RENDERERS:
        page = Page(render(as_paragraphs(text)))
        assert (page.tags, page.lines) == ({"p"}, lines)
        for place, tags in PLACES.items():
            page = Page(render(place.format(as_line(lines[0]))))
            assert (page.tags, page.lines) == (tags, lines[:1])


@pytest.mark.parametrize("sentence", ["{}", "See {}.", "(at {}), or", "*{}*", "[a]({})", "{}。次"])
@pytest.mark.parametrize(
    "link",
    [
        "https://wiki.example/Charon_(ferryman)",
        "https://a.example/@jun/_a_/~b~/*c*/d?e[]=1&f=2|3#g_",
        "http://a.example/?b&copy;=%20c",
        "www.a.example/_b_(c)",
    ],
)
def test_a_link_leads_where_it_was_typed(link, sentence):
    text = sentence.format(link)
    for render in RENDERERS:
        page = Page(render(as_line(text)))
        assert page.lines == [text]
        assert [unquote(each) for each in page.links] == [
            unquote(link.replace("www", "http://www"))
        ]


@pytest.mark.parametrize(
    "sentence",
    [
        "Hold on! It costs $5 (or 6). Deal?",
        "She was born in 1204. Salt & iron: 3 < 4, 5 > 2, 2 * 3.",
        "He is #1 [so he says], ~5 miles off, at old_mill @ dawn.",
        "-3 is cold, and 1.5 is less than it looks",
    ],
)
def test_a_plain_sentence_has_no_escape(sentence):
    assert as_line(sentence) == sentence
