"""An action that the client has never heard of has a whole form in the command."""

import shutil

import pytest

from tests.clients.python.conftest import Terminal
from tests.support.processes import ROOT

OMEN = '''

from typing import Annotated, Literal

from theurgy.core.records import Name, Record, asked, within
from theurgy.games.contract import Action, Event


class Bird(Record):
    kind: Annotated[Name, asked("Kind of bird")]
    count: Annotated[int, within(1, 9), asked("How many")]


class OmenRead(Event[World]):
    """An omen is read."""

    def apply(self, state):
        return state


class ReadOmen(Action[World]):
    """Read an omen."""

    action = "read-omen"
    label = "Read an omen"
    verb = "Read"
    help = "Look to the sky."
    warning = "The Gods will notice."
    example = {"sky": "clear"}

    sky: Annotated[Literal["clear", "stormy"], asked("The sky", "As it is at dawn.")]
    birds: Annotated[tuple[Bird, ...], asked("Birds seen", blank="No birds", item="Bird")] = ()
    aloud: Annotated[bool, asked("Read it aloud", rare=True)] = False

    def decide(self, state, ctx):
        count = sum(bird.count for bird in self.birds)
        return [OmenRead(summary=f"{count} birds, a {self.sky} sky, aloud {self.aloud}")]
'''


@pytest.mark.slow
def test_it_is_drawn_and_taken(stack, tmp_path):
    shutil.copytree(ROOT / "service" / "theurgy", tmp_path / "theurgy")
    topic = tmp_path / "theurgy/games/enemy_gods/setup/notes.py"
    topic.write_text(topic.read_text() + OMEN)
    terminal = Terminal(stack.api(PYTHONPATH=tmp_path).url, tmp_path / "home")
    terminal.run("create", "enemy-gods", "--name", "Friday", "--host-name", "Mara")

    assert "read-omen" in terminal.run("view").stdout
    assert terminal.run("view", "read-omen").stdout.splitlines() == [
        "read-omen  Read an omen",
        "  Look to the sky.",
        "  The Gods will notice.",
        "  sky  The sky (choice, required)",
        "      As it is at dawn.",
        "      clear  Clear",
        "      stormy  Stormy",
        "  birds  Birds seen (group, a list)",
        "      If left out: No birds",
        "      kind  Kind of bird (line, required)",
        "      count  How many (1 to 9, required)",
        "  aloud  Read it aloud (boolean, rare)",
        "      Starts as: false",
    ]
    birds = 'birds={"kind": "7", "count": "2"}, {"kind": "Crow", "count": 3}'
    taken = terminal.run("act", "read-omen", "sky=Stormy", birds, "aloud=yes")
    assert "5 birds, a stormy sky, aloud True" in taken.stdout
