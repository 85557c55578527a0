"""The exact odds of a sacrifice, from the twenty faces of its die (DR-8)."""

from typing import Annotated, get_args

from theurgy.core.records import Record, about
from theurgy.games.contract import Actor
from theurgy.games.contract.queries import Query, ReadEvents
from theurgy.games.divine_right.sacrifices import chart
from theurgy.games.divine_right.sacrifices.chart import D20, Narrator, Result, Size
from theurgy.games.divine_right.scenes.final_scene import opens_final_scene
from theurgy.games.divine_right.state import State

Faces = Annotated[int, about("How many of the d20's faces give this.")]
Probability = Annotated[float, about("The faces, divided by 20.")]


class ResultChance(Record):
    """How likely a result is."""

    result: Result
    faces: Faces
    probability: Probability


class NarratorChance(Record):
    """How likely the die is to pick a narrator."""

    narrator: Narrator
    faces: Faces
    probability: Probability


class SizeOdds(Record):
    """What may come of declaring one size."""

    size: Size
    points: int
    results: tuple[ResultChance, ...]
    narrators: tuple[NarratorChance, ...]
    total_after: Annotated[int | None, about("In play: the Total that the roll leaves.")] = None
    final_scene_probability: Annotated[
        float | None, about("In play: the chance that the roll opens the Final Scene.")
    ] = None


class SacrificeOdds(Record):
    """The odds of each size that this table allows, under its variants."""

    sizes: tuple[SizeOdds, ...]


class AskSacrificeOdds(Query[State]):
    """The exact chance of each result and each narrator, before anyone commits to a sacrifice."""

    path = "odds/sacrifice"
    name = "get-sacrifice-odds"
    label = "Odds of a sacrifice"
    answers = SacrificeOdds
    example = {"size": "eventful"}

    size: Annotated[chart.Declared | None, about("Just this size. Left out, every size.")] = None

    def answer(self, state: State, actor: Actor, read_events: ReadEvents) -> SacrificeOdds:
        if self.size:
            chart.require_allowed(self.size, state.variants)
        sizes = [self.size] if self.size else chart.sizes_allowed(state.variants)
        return SacrificeOdds(sizes=tuple(_odds(state, size) for size in sizes))


def _odds(state: State, size: Size) -> SizeOdds:
    faces, points, in_play = range(1, D20 + 1), chart.POINTS[size], state.phase == "play"
    results = [chart.result_of(size, face, state.variants) for face in faces]
    narrators = [chart.narrator_of(face) for face in faces]
    endings = sum(opens_final_scene(state, points, result) for result in results)
    return SizeOdds(
        size=size,
        points=points,
        results=tuple(
            ResultChance(result=each, faces=(ways := results.count(each)), probability=ways / D20)
            for each in get_args(Result)
        ),
        narrators=tuple(
            NarratorChance(
                narrator=each, faces=(ways := narrators.count(each)), probability=ways / D20
            )
            for each in get_args(Narrator)
        ),
        total_after=state.total - points if in_play else None,
        final_scene_probability=endings / D20 if in_play else None,
    )
