"""What holds for every registered game, and for the tutorial's."""

import random
from dataclasses import replace

import pytest

from tests.games.tutorial import RACE
from tests.support.playing import PureTable
from tests.support.random_play import Offered, check_replay, play_offer
from theurgy.api.schemas import schema_for
from theurgy.core.limits import Limits
from theurgy.core.shapes import fields_of, records_in
from theurgy.dice.roll import Roll
from theurgy.game_registry import GAMES
from theurgy.games.contract import Action, Event, Who
from theurgy.games.contract.game import declared_in
from theurgy.games.contract.queries import Query

pytestmark = pytest.mark.parametrize("game", [*GAMES, RACE], ids=lambda game: game.slug)


def requests_of(game):
    actions = [each for each in declared_in(game.topics, Action) if each.who is not Who.SERVICE]
    return [*actions, *declared_in(game.topics, Query)]


def inputs_of(game):
    return records_in([*requests_of(game), game.options])


def responses_of(game):
    answers = [each.answers for each in declared_in(game.topics, Query)]
    return records_in([*declared_in(game.topics, Event), game.view_type, *answers])


def test_every_record_is_described(game):
    assert [each for each in inputs_of(game) | responses_of(game) if not each.__doc__] == []


def test_every_example_is_a_valid_request(game):
    for request in requests_of(game):
        assert isinstance(schema_for(request, Limits()).load(dict(request.example)), request)


def test_every_number_and_list_in_an_input_is_bounded(game):
    unbounded = [
        f"{record.__name__}.{field.name}"
        for record in inputs_of(game)
        for field in fields_of(record)
        if field.shape.kind in ("integer", "list") and field.shape.most is None
    ]
    assert unbounded == []


def test_a_field_has_the_same_words_and_bounds_in_all_events(game):
    def bare(shape):
        return replace(shape, description=None, item=shape.item and bare(shape.item))

    shapes = {}
    for event in declared_in(game.topics, Event):
        for field in fields_of(event):
            shape = bare(field.shape)
            assert shapes.setdefault(field.name, shape) == shape, (event, field.name)


def test_an_event_keeps_its_roll_where_the_dice_proof_looks_for_it(game):
    misplaced = [
        f"{event.__name__}.{field.name}"
        for event in declared_in(game.topics, Event)
        for field in fields_of(event)
        if (nested := (field.shape.item or field.shape).record)
        and Roll in records_in([nested])
        and (field.name, field.shape.record) != ("roll", Roll)
    ]
    assert misplaced == []


def test_a_seat_can_leave_a_new_table(game):
    table = PureTable(game)
    table.act("leave", table.join("Jun"))
    assert [seat["name"] for seat in table.view()["seats"]] == ["Mara"]
    check_replay(table)


@pytest.mark.parametrize("seed", range(3))
def test_what_is_offered_is_accepted_and_nothing_else_and_the_log_replays(game, seed):
    rng, offered = random.Random(seed), Offered()
    table = PureTable(game, dice={"mode": "seeded", "seed": str(seed)})
    seats = [table.host, table.join("Jun"), table.join("Kit")]
    own = {each.action for each in declared_in(game.topics, Action)}
    for _ in range(60):
        seat = rng.choice(seats)
        legal = table.view(seat)["legal_actions"]
        offered.check_unlisted_are_refused(table, seat, legal, rng)
        if moves := [each for each in legal if each["action"] in own]:
            play_offer(table, seat, rng.choice(moves), rng)
        table.run_jobs()
    assert table.state != game.blank
    check_replay(table)
