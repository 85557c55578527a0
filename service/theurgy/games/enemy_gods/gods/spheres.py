"""A God says for itself whether it acts inside its sphere, and the log shows it (EG-11, EG-12)."""

from typing import Annotated, Literal

from theurgy.core.problems import BadField
from theurgy.core.records import Record, about
from theurgy.games.contract.offers import one_of, required

InSphere = Annotated[bool, about("The God's own word on whether this is within its sphere.")]

DECLARATIONS = (
    (True, "in sphere", required(one_of([("in_sphere", "In sphere")]))),
    (False, "out of sphere", required(one_of([("out_of_sphere", "Out of sphere")]))),
)
"""Prices depend on the declaration, so each is an offer of its own, which fixes `reach`."""


class Declaring(Record):
    """An input that needs a declaration. An offer can fix a word, and cannot fix a boolean."""

    in_sphere: Annotated[
        bool | None, about("Whether this is within the God's sphere. Give this or `reach`.")
    ] = None
    reach: Annotated[
        Literal["in_sphere", "out_of_sphere"] | None,
        about("`in_sphere` as a word, which is how `legal_actions` offers it."),
    ] = None

    def declared_in_sphere(self) -> bool:
        said = {self.in_sphere, None if self.reach is None else self.reach == "in_sphere"} - {None}
        if len(said) != 1:
            detail = "Say whether this is within the God's sphere: true or false."
            raise BadField("in_sphere", detail + (" `reach` says the opposite." if said else ""))
        return True in said
