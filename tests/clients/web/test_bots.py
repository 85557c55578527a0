"""A newcomer tries the web table alone, with bots seated from the join link."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.processes import clean_environment

pytestmark = pytest.mark.browser


@contextmanager
def bots_at(link):
    command = [sys.executable, "-m", "theurgy_client", "bots", link, "--pause", "0", "--seed", "1"]
    with subprocess.Popen(command, env=clean_environment(), stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_a_gm_plays_divine_right_to_its_end_opposite_bots(group, http):
    starter = http.get("/v1/divine-right/starters").json()["starters"][0]
    mara = group.host("Divine Right", {starter["name"]: True})
    narrate, resolve = mara.button("Narrate", mara.turn), mara.button("Resolve the Dilemma").first
    decide = mara.page.get_by_role("button", name=re.compile("^Decide ")).first
    her_moves = mara.story.get_by_text(re.compile("^(Mara narrates|The GM says) "))
    with bots_at(group.link) as process:
        mara.reads("Bot 3 plays")
        # The dice are random. They decide what she narrates, and whether a vote of the bots ties.
        while True:
            expect(narrate.or_(decide).or_(resolve).first).to_be_visible()
            before = her_moves.count()
            if narrate.count():
                mara.move("Narrate", mara.turn)
            elif decide.count():
                decide.click()
            else:
                break
            expect(her_moves).to_have_count(before + 1)
        mara.inspect("bots")
        resolve.click()
        mara.send()
        assert process.wait(60) == 0


def test_bots_take_parts_in_enemy_gods_and_play_when_the_gm_has(group):
    mara = group.host("Enemy Gods", {"The Long Ebb": True})
    with bots_at(group.link):
        mara.reads("Bot 3 plays")
        mara.reads(" rolls ")
        mara.inspect("bots")
