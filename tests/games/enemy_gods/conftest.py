import pytest

from tests.games.enemy_gods.shorthand import Story


@pytest.fixture
def story():
    """A game session has just started, and the GM holds everyone. Ember has 3 dice, and Frost 2."""
    return Story().start()


@pytest.fixture
def seated():
    """The same, where Jun holds Ember and Isa, and Kit holds Frost and Bram."""
    return Story(seated=True).start()
