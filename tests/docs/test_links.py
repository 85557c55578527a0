"""Every link in a page, and every page that the source names, leads somewhere."""

import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from tests.docs.pages import FILES, PAGES, read
from tests.support.processes import ROOT

MARKDOWN = MarkdownIt().enable("table")
MANUAL = [page for page in PAGES if re.fullmatch(r"README.md|docs/.*|clients/\w+/README.md", page)]


def links(text):
    tokens = [child for block in MARKDOWN.parse(text) for child in block.children or ()]
    targets = [token.attrs.get("href") or token.attrs.get("src") for token in tokens]
    return [unquote(each) for each in targets if each and not re.match("https?:", each)]


def anchors(text):
    """As GitHub makes them from the headings."""
    tokens = MARKDOWN.parse(text)
    titles = [
        tokens[at + 1].content for at, each in enumerate(tokens) if each.type == "heading_open"
    ]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def follow(page, link):
    path = link.partition("#")[0]
    return ((ROOT / page).parent / path).resolve() if path else ROOT / page


def is_broken(page, link):
    target, anchor = follow(page, link), link.partition("#")[2]
    return not target.exists() or (anchor != "" and anchor not in anchors(read(target)))


@pytest.mark.parametrize("page", PAGES)
def test_each_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links(read(page)) if is_broken(page, link)] == []


def test_a_missing_file_or_heading_is_noticed():
    found = links("[a](gone.md) [b](#gone)\n\n|x|\n|-|\n|![c](docs/README.md#gone) [d](#theurgy)|")
    assert [is_broken("README.md", link) for link in found] == [True, True, True, False]


def test_each_page_that_the_source_names_exists():
    sources = [name for name in FILES if not name.startswith(("tests/releases/0.", "tests/docs/"))]
    named = {
        (name, path.decode())
        for name in sources
        for path in re.findall(
            rb"(?<![\w/])docs/[\w/-]+\.md(?:#[\w-]+)?", (ROOT / name).read_bytes()
        )
    }
    assert named
    assert [(name, path) for name, path in named if is_broken("README.md", path)] == []


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_each_source_file_that_a_developers_page_names_exists(page):
    named = re.findall(r"`([\w/]+\.(?:py|ts|toml))`", read(page))
    assert named
    assert [
        each for each in named if not any(f"/{name}".endswith(f"/{each}") for name in FILES)
    ] == []


def test_the_index_leads_to_every_page():
    listed = {follow("docs/README.md", link) for link in links(read("docs/README.md"))}
    pages = [page for page in PAGES if page.startswith("docs/") and page != "docs/README.md"]
    assert [page for page in pages if ROOT / page not in listed] == []


def test_the_manual_is_short():
    assert sum(len(read(page).split()) for page in MANUAL) < 33_000
