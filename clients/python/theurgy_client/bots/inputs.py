"""Filling in the inputs of a legal action."""

from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random

from theurgy_client.bots.phrases import PHRASES
from theurgy_client.generated.shapes import ActionInput

_MAX_STEPS = 4
"""How many of its lowest values a number is drawn from. Players seldom spend the maximum."""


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
            if each["required"] or self._wanted(each["name"])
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
        least, step = spec.get("min", 0), spec.get("step", 1)
        allowed = range(least, spec.get("max", 2**31) + 1, step)
        usual = [number for number in self._numbers.get(spec["name"], ()) if number in allowed]
        return self._rng.choice(usual or allowed[:_MAX_STEPS])
