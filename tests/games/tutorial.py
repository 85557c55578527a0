"""The code of docs/adding-a-game.md, and games made from source text."""

import re
import sys
from types import ModuleType
from unittest.mock import patch

from tests.support.processes import ROOT

PAGE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
RULES, REGISTRATION = re.findall(r"^```python\n(.*?)^```", PAGE, re.M | re.S)


def game_from(source, name="race"):
    module = ModuleType(name)
    with patch.dict(sys.modules, {name: module}):
        exec(compile(source, name, "exec"), vars(module))
    return module.GAME


RACE = game_from(RULES)
