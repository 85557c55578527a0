import pytest

from tests.games.divine_right.group import Group


@pytest.fixture
def group():
    """In play at a Total of 25: Mara is the GM, Jun has Ada, Kit has Bo and Lee has Cy."""
    return Group("Jun", "Kit", "Lee").start()


@pytest.fixture
def no_gm():
    """In play at a Total of 25, with no GM: Mara has Di, Jun has Ada and Kit has Bo."""
    return Group("Jun", "Kit", has_gm=False).start()
