"""Undoing what phones, chats and word processors do to text that is typed or copied."""

import re
import unicodedata

_DASH = re.compile("[\u2010-\u2015\u2212]")
_APOSTROPHE = re.compile("[\u2018\u2019\u02bc]")
_QUOTE = re.compile("[\u201c-\u201e]")
_VARIATION = re.compile("[\ufe00-\ufe0f]")


def plain_text(text: str) -> str:
    """With ASCII dashes and quotes, composed accents, and no invisible marks."""
    seen = "".join(each for each in text if unicodedata.category(each) != "Cf")
    composed = unicodedata.normalize("NFKC", _VARIATION.sub("", seen))
    return _QUOTE.sub('"', _APOSTROPHE.sub("'", _DASH.sub("-", composed)))


def match_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return " ".join(plain_text(name).casefold().split())
