"""No programmer's words reach a player: every refusal in the source, and all that games say."""

import ast
import json
import re
import subprocess

import pytest

from tests.support.processes import ROOT
from tests.support.wandering import export_of, wander
from theurgy.api.responses import _STATUSES
from theurgy.core import problems
from theurgy.game_registry import rulebooks

pytestmark = pytest.mark.node

SOURCE = ROOT / "service/theurgy"
PROGRAMMERS_WORDS = re.compile(
    r"""\w_\w | [`{}] | \w=\w | \b[a-z]+-\d | \b(DR|EG)-\d
    | (?<![\w-])(?!roll-off|one-eyed)[a-z]+-[a-z]+\b
    | \b(tokens?|ids?|cursor|null|JSON|Redis|Idempotency|header|tn|gm|npc|undefined)\b
    | \b(from|to)\ (true|false)\b
    | (?<![\d,])\b1\ (dice|faces|items|points|successes|seats|rounds|Wounds|Moments)\b""",
    re.VERBOSE,
)


def shown(**said):
    """What the web table's own code makes of these."""
    script = ROOT / "tests/clients/web/show_wording.js"
    done = subprocess.run(["node", script], input=json.dumps(said), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def check(texts):
    found = [text for text in texts if PROGRAMMERS_WORDS.search(text)]
    assert not found, "\n".join(found)


def texts_of(node, assigned):
    """The texts that an expression can be, with 1 for each value that is filled in."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return ["".join(texts_of(part, assigned)[0] for part in parts)]
        case ast.FormattedValue(value):
            source = ast.unparse(value)
            if source.endswith(".action"):
                return ["start-session"]
            if source.endswith(("_id", ".id")):
                return ["roll-14"]
            if source == "at":  # The path of a nested field.
                return [""]
            return ["9" if source.isupper() else "1"]
        case ast.IfExp(_, one, other):
            return texts_of(one, assigned) + texts_of(other, assigned)
        case ast.Name(name) if name in assigned:
            return texts_of(assigned[name], {})
    return []


def refusals_in(path):
    assigned = {}
    nodes = [each for each in ast.walk(ast.parse(path.read_text())) if hasattr(each, "lineno")]
    for node in sorted(nodes, key=lambda each: each.lineno):
        match node:
            case ast.Assign([ast.Name(name)], value):
                assigned[name] = value
            case ast.Call(ast.Name(name), args, keywords) if hasattr(problems, name):
                kind = getattr(problems, name)
                status = next(
                    (_STATUSES[k] for k in getattr(kind, "__mro__", ()) if k in _STATUSES), None
                )
                named = [each.value for each in keywords if each.arg == "code"]
                words = [text for arg in (*named, *args) for text in texts_of(arg, assigned)]
                code = next((it for it in words if re.fullmatch("[a-z_]+", it)), "")
                for detail in words:
                    if status and detail.endswith("."):
                        yield {"status": status, "code": code, "detail": detail}


def test_every_refusal_in_the_source_is_reworded():
    found = [each for path in sorted(SOURCE.rglob("*.py")) for each in refusals_in(path)]
    assert len(found) > 150
    texts = shown(problems=found)["problems"]
    check(texts)
    # A rule's refusal is reworded, and never cut down or replaced.
    ruled = [
        (it["detail"], text)
        for it, text in zip(found, texts, strict=True)
        if it["status"] == 409 and "token" not in it["code"]
    ]
    assert [pair for pair in ruled if pair[0].count(". ") != pair[1].count(". ")] == []


def test_refusals_keep_their_meaning():
    cases = {
        "To play on, have the GM set-up-again.": (
            "To play on, have the GM set up another game session."
        ),
        "Only the GM can start-session.": "Only the GM can start play.",
        "No roll-off stands. Make one with roll-off.": (
            "No roll-off stands. Make one with “Roll for the Theme and Dilemma”."
        ),
        "The limit is 200 characters (THEURGY_MAX_NAME_CHARS).": "The limit is 200 characters.",
        "Only the GM can write gm_notes.": "Only the GM can write GM notes.",
        "dark_lord and mary-jane are out of play.": "dark_lord and mary-jane are out of play.",
    }
    sent = [{"status": 409, "code": "no", "rule": "DR-1", "detail": each} for each in cases]
    assert shown(problems=sent)["problems"] == list(cases.values())


@pytest.mark.parametrize("game", list(rulebooks()))
def test_nothing_that_a_long_game_says_is_for_programmers(game):
    views = []
    for step, (table, seat, _) in enumerate(wander(game, seed=1, steps=250)):
        if step % 5 == 0:
            views.append(table.view(seat))
    texts = shown(views=views, events=json.loads(export_of(table))["events"])["table"]
    assert len(texts) > 300
    check(texts)
