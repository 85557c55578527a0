"""Filling in the inputs of a legal action."""

from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random

from theurgy_client.bots.phrases import PHRASES
from theurgy_client.generated.shapes import ActionInput
from theurgy_client.reader import Form

_MAX_STEPS = 4
"""How many of its lowest values a number is drawn from. Players seldom spend the maximum."""


def first_that_fits(
    forms: Iterable[Form], chosen: Mapping[str, object], *, strictly: bool = False
) -> list[ActionInput] | None:
    """The inputs of the first entry that allows every chosen value.

    Unless `strictly`, an input or a word that no entry offers rules none out. It is sent, so that
    the service accepts it as it does `deadly`, or says what is wrong with it.
    """
    tried = []
    for _, _, draw in forms:
        specs = {spec["name"]: spec for spec in draw()}
        if not (unfit := {n for n, value in chosen.items() if not _fits(specs.get(n), value)}):
            return list(specs.values())
        tried.append((specs, unfit))
    excused = {
        name
        for name, value in chosen.items()
        if all(name in unfit for _, unfit in tried)
        and (_is_a_word(name, value) or not any(name in specs for specs, _ in tried))
    }
    fitting = (list(specs.values()) for specs, unfit in tried if unfit <= excused)
    return None if strictly else next(fitting, None)


def _is_a_word(name: str, value: object) -> bool:
    return isinstance(value, str) and not name.endswith("_id")


def _fits(spec: ActionInput | None, value: object) -> bool:
    """`None` fits where the input may be left out."""
    if value is None:
        return spec is None or not spec["required"]
    return spec is not None and _allows(spec, value)


def _allows(spec: ActionInput, value: object) -> bool:
    if spec["many"] and isinstance(value, list | tuple):
        return all(_allows(spec, each) for each in value)
    if "choices" in spec:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return any(choice["value"] == text for choice in spec["choices"])
    return spec["kind"] != "integer" or not isinstance(value, int) or value in allowed_numbers(spec)


def allowed_numbers(spec: ActionInput) -> range:
    return range(spec.get("min", 0), spec.get("max", 2**31) + 1, spec.get("step", 1))


class InputFiller:
    def __init__(
        self,
        rng: Random,
        wanted: Callable[[str], bool],
        numbers: Mapping[str, range],
        preferred: Collection[str],
    ) -> None:
        """`wanted` picks among the optional inputs. It keeps to `numbers` and `preferred` ids."""
        self._preferred = preferred
        self._rng = rng
        self._wanted = wanted
        self._numbers = numbers

    def fill(self, inputs: Iterable[ActionInput]) -> dict[str, object]:
        return {
            each["name"]: self._values(each) if each["many"] else self._value(each)
            for each in inputs
            # Bots send `expected_version`, which covers what this pin guards against.
            if each["name"] != "session_number" and (each["required"] or self._wanted(each["name"]))
        }

    def _values(self, spec: ActionInput) -> list[object]:
        count = max(spec.get("min_items", 1), 1)
        if "choices" in spec:
            values = [choice["value"] for choice in spec["choices"]]
            return list(self._rng.sample(values, min(count, len(values))))
        return [self._value(spec) for _ in range(count)]

    def _value(self, spec: ActionInput) -> object:
        match spec["kind"]:
            case "choice":
                values = [choice["value"] for choice in spec["choices"]]
                return self._rng.choice([v for v in values if v in self._preferred] or values)
            case "integer":
                return self._number(spec)
            case "boolean" if "choices" in spec:
                return self._rng.choice(spec["choices"])["value"] == "true"
            case "boolean":
                return self._rng.random() < 0.5
            case "group":
                return self.fill(spec["fields"])
            case "id":
                return f"bot-{self._rng.randrange(10**9)}"
        phrases = PHRASES.get(spec["name"])
        text = (
            self._rng.choice(phrases)
            if phrases
            else f"{spec['label']} {self._rng.randrange(10**6)}"
        )
        return text[-spec.get("max_length", 200) :]

    def _number(self, spec: ActionInput) -> int:
        if len(allowed := allowed_numbers(spec)) == 1:
            return allowed[0]
        usual = [number for number in self._numbers.get(spec["name"], ()) if number in allowed]
        return self._rng.choice(usual or allowed[:_MAX_STEPS])
