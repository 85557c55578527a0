"""One pass through an export's events."""

from theurgy_client.verifier.document import as_written, damage
from theurgy_client.verifier.findings import Findings
from theurgy_client.verifier.readings import misreadings
from theurgy_client.verifier.streams import Json, Stream
from theurgy_client.wording import counted

_NO_SEED = {"scripted": "came from a script", "entered": "were entered by hand"}


def verify(export: object) -> Findings:
    """Recompute every face that can be. Raises `TheurgyError` only if this is no export at all."""
    document = as_written(export)
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Json) -> None:
        self._game, self._events = document["game"], document["events"]
        self._found = Findings(str(self._events[0].get("dice_mode")), faults=[*damage(document)])
        self._streams = {name: Stream(name, self._found) for name in ("open", "secret")}
        self._shown_later = {
            str(event.get("secret_event_id")): event
            for event in self._events
            if event.get("type") == "roll_revealed"
        }
        self._secret_rolls: dict[str, Json] = {}
        self._roll_ids: set[str] = set()
        self._imported_in: int | None = None
        self._masked = self._unseeded = 0

    def read(self) -> Findings:
        found = self._found
        for event in self._events:
            try:
                self._read(event)
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
                found.faults.append(f"Event {event.get('id')} is malformed ({error!r}).")
        for stream in self._streams.values():
            stream.give_up("is not revealed yet. The host or the GM can send reveal-seed")
        if self._unseeded:
            why = _NO_SEED[found.dice_mode]
            found.unchecked.append(f"{counted(self._unseeded, 'roll')}: the faces {why}.")
        if self._masked:
            events = counted(self._masked, "secret event")
            found.unchecked.append(f"{events}: hidden from this seat. The GM's export has them.")
        return found

    def _read(self, event: Json) -> None:
        match event["type"]:
            case "table_imported":
                self._imported_in = event["version"]
            case "seed_committed":
                self._commit(event)
            case "seed_revealed":
                self._streams[event["seed"]["stream"]].reveal(event["seed"])
            case "entropy_added":
                for stream in self._streams.values():
                    stream.stir(event["entropy"])
            case "roll_revealed":
                if self._secret_rolls.pop(event["secret_event_id"], None) != event["roll"]:
                    self._found.faults.append(
                        f"Event {event['id']} reveals a roll that is not the one made in "
                        f"event {event['secret_event_id']}."
                    )
            # It is checked where it was rolled, under the seed and the entropy of that time.
            case "secret" if event["id"] in self._shown_later:
                self._roll({**event, "roll": self._shown_later[event["id"]]["roll"]})
            case "secret":
                self._masked += 1
                self._streams["secret"].may_have_moved = True
            case _ if "roll" in event:
                self._roll(event)

    def _commit(self, event: Json) -> None:
        seed, found = event["seed"], self._found
        found.commitments.append(seed["commitment"])
        if seed["number"] != len(found.commitments):
            found.faults.append(f"Seed {seed['number']} should be seed {len(found.commitments)}.")
        self._streams[seed["stream"]].commit(seed, on_import=event["version"] == self._imported_in)

    def _roll(self, event: Json) -> None:
        roll, found = event["roll"], self._found
        found.rolls += 1
        found.faults += misreadings(self._game, event)
        if roll["id"] in self._roll_ids:
            found.faults.append(f"{roll['id']} is repeated.")
        self._roll_ids.add(roll["id"])
        is_secret = "audience" in event or event["type"] == "secret"
        if is_secret:
            self._secret_rolls[event["id"]] = roll
        if "proof" in roll:
            self._streams[roll["proof"]["stream"]].roll(roll)
            # A free choice of stream would be a choice between two results.
            if is_secret != (roll["proof"]["stream"] == "secret"):
                found.faults.append(f"{roll['id']} was drawn from the wrong stream.")
        elif found.dice_mode in _NO_SEED:
            self._unseeded += 1
        else:
            found.faults.append(f"{roll['id']} has no proof, at a {found.dice_mode} table.")
