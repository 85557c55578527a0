import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from theurgy.tables.transfer.markdown import as_line, as_paragraphs

RENDERER = MarkdownIt().enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_[]()#|~!$<>&@-+=.:;/ \n1aé",
    *("&lt;", "<b>", "<!--", "[a]: b", "[a](b)", "<1@a.b>", "---", "~~~", "**", "1. ", "\xa0"),
]
PLACES = {
    "# {}": {"heading"},
    "- {}": {"bullet_list", "list_item", "paragraph"},
    "{}": {"paragraph"},
}


def rendered(markdown):
    """The kinds of block, and the text. Anything inline but text or a line break fails."""
    blocks = RENDERER.parse(markdown)
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} <= {"text", "hardbreak"}
    kinds = {block.type.rpartition("_")[0] or block.type for block in blocks} - {"inline"}
    return kinds, [token.content for token in inline if token.content]


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join).filter(str.strip))
def test_any_text_renders_as_itself(text):
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    assert rendered(as_paragraphs(text)) == ({"paragraph"}, lines)
    for place, kinds in PLACES.items():
        assert rendered(place.format(as_line(lines[0]))) == (kinds, lines[:1])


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
