"""In random games, what a player is told before a move is what then happens."""

import pytest

from tests.support.wandering import wander

COSTS = {"temples": True, "shrine_cost": 1, "temple_cost": 2, "flaw_cost": 1, "killing_cost": 2}


def fits(offer, body):
    chosen = [each for each in offer["inputs"] if "choices" in each and not each["many"]]
    return all(
        str(body[each["name"]]).lower() in [choice["value"].lower() for choice in each["choices"]]
        for each in chosen
        if each["name"] in body
    )


def refill_pools(table, send):
    """Gods who play at random are too poor for most moves. One stays so, to leave a victim."""
    for god in list(getattr(table.state, "gods", {}).values())[1:]:
        if god.divinity.total < 3:
            refill = {"god_id": god.id, "earned_dice": 9, "reason": "A windfall"}
            send("correct-god", refill, table.table.roster.acting_gm_id)


def moves_made(slug, **body):
    """Each move's body, the entries that offered it, and its events."""
    made, legal = [], []

    def recording(send):
        def record(action, sent, seat):
            events = send(action, sent, seat)
            offers = [each for each in legal if each["action"] == action and fits(each, sent)]
            made.append((sent, offers, table.log[-1].events))
            refill_pools(table, send)
            return events

        return record

    for step, (table, _, offers) in enumerate(wander(slug, 1, 400, **body)):
        legal[:] = offers
        if step == 0:
            table.send = recording(table.send)
    return made


@pytest.mark.parametrize(
    ("slug", "body"), [("enemy-gods", {"options": COSTS}), ("divine-right", {})]
)
def test_no_move_takes_an_untold_price_or_ends_undo_without_saying_so(slug, body):
    priced, final = set(), set()
    for sent, offers, events in moves_made(slug, **body):
        paid = -sum(
            min(0, each.session + each.earned)
            for event in events
            for each in getattr(event, "transfers", ())
            # A Shrine's dice leave with the last Hero, and come back: they buy nothing.
            if each.purpose not in ("correction", "reset", "shrine_income")
        ) + sum(getattr(event, "hubris_paid", 0) for event in events)
        for offer in offers:
            price = offer.get("price", {})
            assert price.get("amount", 0) + sent.get(price.get("plus_input"), 0) == paid, offer
            priced |= {offer["action"]} if paid else set()
        if offers and any(event.barrier for event in events):
            assert any(offer.get("irreversible") for offer in offers), offers
            final.add(offers[0]["action"])
    assert len(final) >= 4
    # Killings, Flaw calls and Temples are rare in random play. tests/api/test_terms.py has them.
    assert len(priced) >= 7 or slug == "divine-right"
