"""The shared parts of `write-notes` and `set-options`, in the smallest game that uses them."""

import sys
from typing import Annotated, Any

import pytest

from tests.support.playing import PureTable
from tests.support.random_play import check_replay
from theurgy.core.problems import Invalid, NotYours, Refusal
from theurgy.core.records import Record, replace, within
from theurgy.games.contract import Game, Options
from theurgy.games.contract.changes import FieldChange, as_sentences, change, changes, described
from theurgy.games.contract.notes import GmNotes, Noted, NotesAction, NotesEvent, OpenNotes
from theurgy.games.contract.options import OptionsAction, OptionsEvent, changes_to


class Rules(Options):
    cost: Annotated[int, within(0, 9)] = 3
    temples: bool = False


class Board(Record):
    rules: Rules = Rules()
    noted: Noted = Noted()


class BoardView(Record):
    rules: Rules


class OptionsChanged(OptionsEvent[Board]):
    def apply(self, state):
        return replace(state, rules=self.applied_to(state.rules))


RuleChanges: Any = changes_to(Rules)


class SetOptions(OptionsAction[Board]):
    event = OptionsChanged

    options: RuleChanges

    @classmethod
    def in_force(cls, state):
        return state.rules

    def require_safe(self, state, new, names):
        if "temples" in names and not new.temples:
            raise Refusal(None, "temples_stand", "Temples stand.")


class NotesWritten(NotesEvent[Board]):
    def apply(self, state):
        return replace(state, noted=replace(state.noted, **self.written))


class WriteNotes(NotesAction[Board]):
    notes: OpenNotes | None = None
    gm_notes: GmNotes | None = None

    @classmethod
    def offers(cls, state, actor):
        return state.noted.offer(actor)

    def decide(self, state, ctx):
        return self.events(NotesWritten, ctx.actor, state.noted)


GAME = Game(
    slug="board",
    title="Board",
    topics=[sys.modules[__name__]],
    largest_die=6,
    blank=Board(),
    view_type=BoardView,
    view=lambda state, actor: BoardView(rules=state.rules),
)


def test_changes_leave_out_what_is_absent_or_the_same():
    changed = changes(Rules(), cost=0, temples=False) + changes(Noted(), name=None, notes="x" * 50)
    assert described(changed + change("patron_id", None, "ember")) == (
        "cost from 3 to 0, the notes and the patron"
    )


def test_options_change_with_old_and_new_and_can_be_undone():
    table = PureTable(GAME)
    (event,) = table.act("set-options", options={"cost": 3, "temples": True})
    assert event["changed"] == [{"field": "temples", "old": "false", "new": "true"}]
    table.act("set-options", options={"cost": 0})
    assert table.view()["rules"] == {"cost": 0, "temples": True}
    (form,) = (each for each in table.view()["legal_actions"] if each["action"] == "set-options")
    assert [each["initial"] for each in form["inputs"][0]["fields"]] == ["0", "true"]
    with pytest.raises(Refusal, match="Temples stand"):
        table.act("set-options", options={"temples": False})
    with pytest.raises(Invalid, match=r"options\.cost"):
        table.act("set-options", options={"cost": 10})
    table.act("undo")
    assert table.state.rules == Rules(temples=True)
    check_replay(table)


def test_the_gms_notes_go_in_a_secret_event_of_their_own():
    table = PureTable(GAME)
    jun = table.join("Jun")
    table.act("write-notes", notes="Fridays", gm_notes="He lies")
    assert table.state.noted == Noted(notes="Fridays", gm_notes="He lies")
    assert [each["type"] for each in table.events(jun)[-2:]] == ["notes_written", "secret"]
    with pytest.raises(NotYours):
        table.act("write-notes", jun, notes="Mine")
    table.act("write-notes", notes="")
    assert table.state.noted == Noted(gm_notes="He lies")
    check_replay(table)


def test_a_list_of_rows_reads_as_a_sentence():
    rows = [{"god_id": "frost", "rank": 3}, {"name": "Bow", "dice": 2, "spent": True}]
    assert as_sentences(change("kit", [], rows), {"frost": "Frost"}) == (
        "Kit set to Frost 3; Bow +2 dice, spent.",
    )


@pytest.mark.parametrize("new", ['{"god_id": []}', "[" * 900 + "]" * 900, "[" * 9_000, "null"])
def test_whatever_an_import_says_was_changed_has_a_sentence(new):
    (sentence,) = as_sentences([FieldChange(field="", new=new)], {})
    assert sentence.endswith(".")
