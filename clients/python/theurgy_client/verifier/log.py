"""One pass through an export's events."""

from collections import Counter

from theurgy_client.plurals import pluralize
from theurgy_client.verifier.dice_stream import DiceStream, Json
from theurgy_client.verifier.document import integrity_faults, normalize_export
from theurgy_client.verifier.findings import Findings
from theurgy_client.verifier.roll_checks import roll_faults

_NO_SEED = {"scripted": "came from a script", "entered": "were entered by hand"}


def verify(export: object) -> Findings:
    """Recompute every face that can be. Raises `TheurgyError` only if this is no export at all."""
    document = normalize_export(export)
    return _LogVerifier(document).read()


class _LogVerifier:
    def __init__(self, document: Json) -> None:
        self._game, self._events = document["game"], document["events"]
        self._findings = Findings(
            str(self._events[0].get("dice_mode")), faults=[*integrity_faults(document)]
        )
        self._streams = {name: DiceStream(name, self._findings) for name in ("open", "secret")}
        self._reveals = {
            str(event.get("secret_event_id")): event
            for event in self._events
            if event.get("type") == "roll_revealed"
        }
        self._secret_rolls: dict[str, Json] = {}
        self._roll_ids: set[str] = set()
        self._dice_mode = self._findings.dice_mode
        self._imported_in: int | None = None
        self._redacted = 0
        self._unseeded: Counter[str] = Counter()

    def read(self) -> Findings:
        findings = self._findings
        for event in self._events:
            try:
                self._read(event)
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
                findings.faults.append(f"Event {event.get('id')} is malformed ({error!r}).")
        for stream in self._streams.values():
            stream.mark_unchecked("is not revealed yet. The host or the GM can send reveal-seed")
        for mode, rolls in self._unseeded.items():
            findings.unchecked.append(f"{pluralize(rolls, 'roll')}: the faces {_NO_SEED[mode]}.")
        if self._redacted:
            events = pluralize(self._redacted, "secret event")
            findings.unchecked.append(f"{events}: hidden from this seat.")
        return findings

    def _read(self, event: Json) -> None:
        match event["type"]:
            case "table_imported" | "table_restored":
                self._imported_in = event["version"]
            case "table_forked":
                self._imported_in, self._dice_mode = event["version"], event["dice_mode"]
            case "seed_committed":
                self._commit(event)
            case "seed_revealed":
                self._streams[event["seed"]["stream"]].reveal(event["seed"])
            case "entropy_added":
                for stream in self._streams.values():
                    stream.add_entropy(event["entropy"])
            case "roll_revealed":
                if self._secret_rolls.pop(event["secret_event_id"], None) != event["roll"]:
                    self._findings.faults.append(
                        f"Event {event['id']} reveals a roll that is not the one made in "
                        f"event {event['secret_event_id']}."
                    )
            # It is checked where it was rolled, under the seed and the entropy of that time.
            case "secret" if event["id"] in self._reveals:
                self._roll({**self._reveals[event["id"]], **event})
            case "secret":
                self._redacted += 1
                self._streams["secret"].may_have_advanced = True
            case _ if "roll" in event:
                self._roll(event)

    def _commit(self, event: Json) -> None:
        seed, findings = event["seed"], self._findings
        findings.commitments.append(seed["commitment"])
        if seed["number"] != len(findings.commitments):
            findings.faults.append(
                f"Seed {seed['number']} should be seed {len(findings.commitments)}."
            )
        self._streams[seed["stream"]].commit(seed, on_import=event["version"] == self._imported_in)

    def _roll(self, event: Json) -> None:
        roll, findings = event["roll"], self._findings
        findings.rolls += 1
        findings.faults += roll_faults(self._game, event)
        if roll["id"] in self._roll_ids:
            findings.faults.append(f"{roll['id']} is repeated.")
        self._roll_ids.add(roll["id"])
        is_secret = "audience" in event or event["type"] == "secret"
        if is_secret:
            self._secret_rolls[event["id"]] = roll
        if "proof" in roll:
            self._streams[roll["proof"]["stream"]].roll(roll)
            # A free choice of stream would be a choice between two results.
            if is_secret != (roll["proof"]["stream"] == "secret"):
                findings.faults.append(f"{roll['id']} was drawn from the wrong stream.")
        elif self._dice_mode in _NO_SEED:
            self._unseeded[self._dice_mode] += 1
        else:
            findings.faults.append(f"{roll['id']} has no proof, at a {self._dice_mode} table.")
