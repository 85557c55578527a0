"""What bots write, by the input's name, so that a person at their table has something to read."""

_FIRST = ("Ar", "Bel", "Cor", "Dun", "Es", "Fen", "Hal", "Is", "Mar", "Or", "Tam", "Wyn")
_LAST = ("a", "dric", "eth", "ian", "is", "o", "ra", "ric", "wen")

PHRASES: dict[str, tuple[str, ...]] = {
    "name": tuple(first + last for first in _FIRST for last in _LAST),
    "concept": ("A ferry keeper", "A disgraced judge", "The last beekeeper", "A runaway heir"),
    "risks": ("An old debt", "A sister's trust", "The family house", "A good name"),
    "theme": ("What do we owe to strangers?", "Which promises may be broken?"),
    "dilemma": ("The well is failing, and two villages draw from it.", "The pass closes tonight."),
    "sphere": ("rivers", "harvest", "roads", "storms", "hearths", "bargains"),
    "flaw": ("Cannot leave a wager", "Trusts no one", "Must have the last word"),
    "text": (
        "There is no going back now.",
        "It happens faster than anyone expected.",
        "Nobody speaks for a while.",
        "The others will hear of this by morning.",
    ),
}
