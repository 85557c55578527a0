"""Random play from `legal_actions` alone, and the checks that hold for every game."""

import msgspec
import pytest

from theurgy.core.problems import Problem


def fill(inputs, rng, optional=0.0):
    """A body with every required input, and each optional one with chance `optional`."""
    return {
        each["name"]: _values(each, rng, optional)
        for each in inputs
        if each["required"] or rng.random() < optional
    }


def _values(spec, rng, optional):
    if not spec["many"]:
        return _value(spec, rng, optional)
    least = max(spec.get("min_items", 1), 1)
    count = rng.randint(least, min(spec.get("max_items", least + 1), least + 1))
    if "choices" in spec:
        values = [choice["value"] for choice in spec["choices"]]
        return rng.sample(values, min(count, len(values)))
    if spec["kind"] == "group":
        count = least
    return [_value(spec, rng, optional) for _ in range(count)]


def _value(spec, rng, optional):
    match spec["kind"]:
        case "choice":
            return rng.choice(spec["choices"])["value"]
        case "integer":
            least = spec.get("min", 0)
            values = range(least, spec.get("max", least + 5) + 1, spec.get("step", 1))
            near = [value for value in range(-3, 9) if value in values]
            return rng.choice(values if len(values) <= 30 else near or values[:5])
        case "boolean" if "choices" in spec:
            return rng.choice(spec["choices"])["value"] == "true"
        case "boolean":
            return rng.random() < 0.5
        case "group":
            return fill(spec["fields"], rng, optional)
    return f"w{rng.randrange(10**9)}"


def play_offer(table, seat, offer, rng, optional=0.3):
    """Take a legal action. Optional inputs may be refused, but the required ones alone may not."""
    before = table.table
    try:
        return table.send(offer["action"], fill(offer["inputs"], rng, optional), seat)
    except Problem:
        assert table.table is before
        return table.send(offer["action"], fill(offer["inputs"], rng), seat)


class Offered:
    """Remembers the bodies that were once legal, to try them when their action is not listed."""

    def __init__(self):
        self._offers = {}

    def note(self, legal_actions):
        for offer in legal_actions:
            self._offers.setdefault(offer["action"], {})[offer["label"]] = offer

    def check_unlisted_are_refused(self, table, seat, legal_actions, rng, tries=4):
        self.note(legal_actions)
        listed = {offer["action"] for offer in legal_actions}
        unlisted = [name for name in table.rulebook.actions if name not in listed]
        for name in rng.sample(unlisted, min(tries, len(unlisted))):
            offers = list(self._offers.get(name, {}).values())
            example = dict(table.rulebook.actions[name].example)
            body = fill(rng.choice(offers)["inputs"], rng, 0.3) if offers else example
            with pytest.raises(Problem):
                table.send(name, body, seat)


def check_replay(table):
    """Replaying the log gives the snapshot, which survives being stored and passes the audit."""
    assert table.replayed() == table.table
    assert table.rulebook.snapshots.decode(msgspec.json.encode(table.table)) == table.table
    assert list(table.game.audit(table.state, table.table.roster)) == []
