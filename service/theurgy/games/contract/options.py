"""The part of `set-options` that games share: house rules that change in mid-campaign."""

import types
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeVar

import msgspec

from theurgy.core.records import Record, replace
from theurgy.core.shapes import fields_of
from theurgy.games.contract.actions import Action, Group, Who
from theurgy.games.contract.changes import Changed, changes, described
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.contract.game import Options
from theurgy.games.contract.offers import Offer
from theurgy.games.contract.seats import Actor

S = TypeVar("S")
T = TypeVar("T", bound=Options)


def changes_to(options: type[Options]) -> Any:
    """The input that has each of these options, and no defaults.

    Use it as `VariantChanges: Any = changes_to(Variants)`, and then `options: VariantChanges`.
    """
    fields = {each.name: each.type | None for each in msgspec.structs.fields(options)}
    namespace = {
        "__module__": options.__module__,
        "__doc__": "The options to change. Those left out stay as they are.",
        "__annotations__": fields,
        **dict.fromkeys(fields),
    }
    name = f"{options.__name__}Changes"
    return types.new_class(name, (Record,), exec_body=lambda body: body.update(namespace))


def labels_of(options: type[Options]) -> dict[str, str]:
    """The `field_labels` of a game's `OptionsChanged`."""
    return {each.name: each.shape.label for each in fields_of(options) if each.shape.label}


class OptionsEvent(Event[S]):
    """The base of a game's `OptionsChanged`, whose `apply` stores `self.applied_to(options)`."""

    changed: Changed

    is_bookkeeping = True

    def applied_to(self, options: T) -> T:
        values = msgspec.structs.asdict(options)
        for each in self.changed:
            is_text = isinstance(values[each.field], str)
            values[each.field] = each.new if is_text else msgspec.json.decode(each.new or "")
        return msgspec.convert(values, type(options))


class OptionsAction(Action[S]):
    """The base of a game's `SetOptions`, which declares `options` and fills in the hooks."""

    action = "set-options"
    label = "Change the house rules"
    verb = "Change"
    help = "Turn the game's optional rules on or off."
    edits = True
    warning = "A change counts from now on, and everyone sees it in the story."
    who = Who.GM
    group: ClassVar[Group] = "correction"
    event: ClassVar[type[OptionsEvent[Any]]]

    options: Any

    @classmethod
    def in_force(cls, state: S) -> Options:
        raise NotImplementedError

    def require_safe(self, state: S, new: Any, names: Sequence[str]) -> None:
        """Raise a `Refusal` if the options with these names cannot take their `new` values now."""

    @classmethod
    def offers(cls, state: S, actor: Actor) -> Iterable[Offer]:
        present = msgspec.structs.asdict(cls.in_force(state))
        each = {f"options__{name}": value for name, value in present.items()}
        return [Offer().showing(options=present, **each)]

    def decide(self, state: S, ctx: ActionContext) -> Sequence[Event[S]]:
        """Extend it to add what follows from the change."""
        old = self.in_force(state)
        changed = changes(old, **msgspec.structs.asdict(self.options))
        new = {each.field: getattr(self.options, each.field) for each in changed}
        self.require_safe(state, replace(old, **new), list(new))
        what = described(changed, self.event.field_labels)
        summary = f"{ctx.actor.name} changes the house rules: {what}"
        return [self.event(summary=summary, changed=changed)]
