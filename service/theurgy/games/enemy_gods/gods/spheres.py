"""A God says for itself whether it acts inside its sphere, and the log shows it (EG-11, EG-12)."""

from typing import Annotated

from theurgy.core.records import about, asked
from theurgy.games.contract.offers import Offer, fixed
from theurgy.games.contract.terms import offered

InSphere = Annotated[
    bool, about("The God's own word on whether this is within its sphere."), asked("In sphere")
]

DECLARATIONS = (
    (True, "in sphere", fixed(True, "In sphere")),
    (False, "out of sphere", fixed(False, "Out of sphere")),
)
"""Prices depend on the declaration, so each is an offer of its own."""


def is_in_sphere(offer: Offer) -> bool:
    return offered(offer, "in_sphere") == ["true"]
