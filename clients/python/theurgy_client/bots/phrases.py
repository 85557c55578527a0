"""What bots write, by the input's name, so that a person at their table has something to read."""

from itertools import product

_FIRST = ("Ar", "Bel", "Cor", "Dun", "Es", "Fen", "Hal", "Is", "Mar", "Or", "Tam", "Wyn")
_MIDDLE = ("", "ad", "al", "an", "el", "en", "il", "ir", "om", "ul")
_LAST = ("a", "dric", "eth", "ian", "is", "o", "ra", "ric", "wen")

PHRASES: dict[str, tuple[str, ...]] = {
    "name": tuple(map("".join, product(_FIRST, _MIDDLE, _LAST))),
    "concept": ("A ferry keeper", "A disgraced judge", "The last beekeeper", "A runaway heir"),
    "risks": ("An old debt", "A sister's trust", "The family house", "A good name"),
    "theme": ("What do we owe to strangers?", "Which promises may be broken?"),
    "dilemma": ("The well is failing, and two villages draw from it.", "The pass closes tonight."),
    "sphere": ("rivers", "harvest", "roads", "storms", "hearths", "bargains"),
    "flaw": ("Cannot leave a wager", "Trusts no one", "Must have the last word"),
    "doom": ("Never to sleep under a roof", "To be believed by no one"),
    "item": ("A cloak", "A boot", "A satchel"),
    "question": ("Do we trust the stranger?", "Does the bridge hold?"),
    "text": (
        "There is no going back now.",
        "It happens faster than anyone expected.",
        "Nobody speaks for a while.",
        "The others will hear of this by morning.",
    ),
}
