"""Each registered game's manual names what its code declares, and nothing that it does not."""

import inspect
import json
import re
import sys

import pytest

from tests.support.processes import ROOT
from theurgy.core.shapes import fields_of, records_in
from theurgy.game_registry import GAMES, rulebooks
from theurgy.games.contract import Action, Who
from theurgy.games.contract.events import event_type
from theurgy.games.contract.game import declared_in
from theurgy.tables.read.redaction import Envelope
from theurgy.tables.read.views import TableView

pytestmark = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)


def manual(game):
    return (ROOT / "docs/games" / f"{game.slug}.md").read_text(encoding="utf-8")


def source(game):
    package = f"theurgy.games.{game.slug.replace('-', '_')}"
    modules = [module for name, module in sys.modules.items() if name.startswith(package)]
    return "".join(map(inspect.getsource, modules))


def quoted_names(game):
    return set(re.findall(r"`([a-z][a-z0-9_-]*)`", manual(game)))


def test_it_names_every_action_and_every_field_of_the_view(game):
    actions = [each for each in declared_in(game.topics, Action) if each.who is not Who.SERVICE]
    declared = {each.action for each in actions} | {each.name for each in fields_of(game.view_type)}
    assert declared - quoted_names(game) == set()


def test_it_gives_every_option_and_any_default_that_is_not_off(game):
    page = manual(game)
    for option in fields_of(game.options):
        assert f"`{option.name}`" in page
        stated = set(re.findall(rf"`{option.name}` (\d+|true|false)\b", page))
        assert stated == {json.dumps(option.default)} or (not stated and option.default is False)


def test_every_name_that_it_quotes_is_declared(game):
    rulebook = rulebooks()[game.slug]
    known = {*rulebook.actions, *(event_type(each.__name__) for each in rulebook.events)}
    for record in rulebook.own_records | records_in([TableView, Envelope, rulebook.creating]):
        for field in fields_of(record):
            shape = field.shape.item or field.shape
            known |= {field.name, *shape.words, *shape.aliases}
    # Such as the codes of refusals, which no record declares.
    constants = re.findall(r'"([a-z_]+)"', source(game))
    assert quoted_names(game) - known - {*constants, "true", "false"} == set()


def test_it_has_a_section_for_each_rule_that_the_code_cites_and_no_other(game):
    sections = re.findall(r"^\*\*([A-Z]+-\d+) ", manual(game), re.M)
    assert sorted(sections) == sorted(set(re.findall(r"\b[A-Z]+-\d+\b", source(game))))
