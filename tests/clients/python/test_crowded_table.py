"""Nothing that comes with the client needs the full view."""

import pytest

from tests.clients.python.conftest import Terminal
from theurgy_client import Client, TooLarge, demo
from theurgy_client.bots import Bots, RandomStrategy


class Meddler(RandomStrategy):
    def choose(self, turn):
        return turn.fill("intervene") or super().choose(turn)


@pytest.mark.slow
def test_the_command_the_demo_and_the_bots_work_where_the_full_view_is_refused(stack, tmp_path):
    api = stack.api(THEURGY_MAX_LEGAL_ACTIONS_BYTES=14_000)
    stack.worker()
    terminal = Terminal(api.url, tmp_path / "home")
    made = terminal.json("create", "enemy-gods", "--name", "Friday", "--host-name", "Mara")
    with Client(api.url) as client:
        gm = client.enemy_gods.seat(made["table_id"], made["token"])
        for god in ("g0", "g1", "g2"):
            gm.add_god(id=god, name="God", sphere="war")
            gm.add_hero(name="Hero", patron_id=god, devotion=[{"god_id": god, "rank": 5}])
        bots = Bots([gm], length=1, strategy=Meddler())
        while bots.step().action != "start-session":
            pass
        for too_large in (gm.view, lambda: gm.list_legal_actions("intervene")):
            with pytest.raises(TooLarge):
                too_large()
        assert gm.seat_id == made["seat_id"]
        assert "intervene" in terminal.run("view").stdout
        assert "god_id=g1  God (2)" in terminal.run("view", "intervene", "--subject", "g1").stdout
        assert "'nobody'" in terminal.fails("view", "intervene", "--subject", "nobody")
        assert "too large" in terminal.run("view", "--json").stderr
        assert terminal.json("view") == terminal.json("view", "--brief") == gm.brief_view()
        assert terminal.json("watch", "--count", 1)["version"] == 1
        assert bots.play().payout["status"] == "paid"
        assert "intervention_rolled" in [event["type"] for event in gm.events()]
        demo.enemy_gods(client)
        demo.divine_right(client)
