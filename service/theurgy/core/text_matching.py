"""Comparing text that phones, chats and word processors may have respelt. None of it is stored."""

import re
import unicodedata

# Controls that are not spaces, Unicode's Default_Ignorable_Code_Point, and other blank characters.
_INVISIBLE = (
    r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U00013430-\U00013442\U00016fe4\U0001d159"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_UNSEEN = re.compile(f"[{_INVISIBLE}]")
_SEEN = re.compile(rf"[^\s{_INVISIBLE}]")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201a\u201b\u2039\u203a\u02bc\u2032\xb4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\xab\xbb", '"')
)


def is_blank(text: str) -> bool:
    """Whether nothing of it would show."""
    return _SEEN.search(text) is None


def match_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing, invisible marks or typography."""
    # Before NFKC, which takes some quotes apart, and after it, which makes some dashes.
    seen = _UNSEEN.sub("", text).translate(_PUNCTUATION)
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", seen).casefold())
    return " ".join(folded.translate(_PUNCTUATION).split())
