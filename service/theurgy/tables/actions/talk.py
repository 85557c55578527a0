"""Table talk: saying something, to all or in a whisper, and correcting or withdrawing it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from theurgy.core.problems import BadField, NotYours, UnknownId
from theurgy.core.records import Id, Text, about, asked, replace, without
from theurgy.games.contract.actions import Group
from theurgy.games.contract.events import Event
from theurgy.games.contract.game import Game, Speaker
from theurgy.games.contract.ids import adding
from theurgy.games.contract.offers import Constraint, Offer, among, fixed
from theurgy.games.contract.seats import Actor
from theurgy.games.contract.terms import Terms
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.sight import host_sees_all
from theurgy.tables.model.state import LogEntry, Speech, TableEvent, TableState

AMENDABLE = 100
"""The snapshot must not grow with the log, so only the latest speeches can be corrected."""
_KEPT_IN_FULL = 20
_OFFERED = 5
_LABEL_CHARS = 60

Words = Annotated[Text, Meta(min_length=1), asked("Words")]
Erasable = Annotated[str, about("A speech's is empty once it has been corrected or withdrawn.")]


class _SpeechEvent(TableEvent):
    speech_id: Id

    is_speech = True
    is_inert = True

    @property
    def key(self) -> str:
        return f"speech:{self.speech_id}"

    def is_of_omitted_speech(self, state: TableState) -> bool:
        return state.has_omissions and self.speech_id not in state.speeches


class Said(_SpeechEvent):
    """Someone speaks, to all or in a whisper."""

    speaker: Annotated[str, about("The name of the seat, or of whoever it speaks as.")]
    speaker_seat_id: Id
    as_id: Id | None = None
    to_seat_ids: tuple[Id, ...] | None = None
    text: Erasable

    is_bookkeeping = False

    def prose_key(self) -> str:
        return self.key

    def apply(self, state: TableState) -> TableState:
        speech = Speech(
            id=self.speech_id,
            version=state.version + 1,
            seat_id=self.speaker_seat_id,
            speaker=self.speaker,
            audience=self.audience,
            excerpt=_excerpt(self.text),
            text=self.text,
        )
        latest = list(adding(state.speeches, speech.id, speech).values())[-AMENDABLE:]
        if len(latest) > _KEPT_IN_FULL:
            latest[-_KEPT_IN_FULL - 1] = replace(latest[-_KEPT_IN_FULL - 1], text=None)
        return replace(state, speeches={each.id: each for each in latest})


class SpeechCorrected(_SpeechEvent):
    """What was said is replaced by this text."""

    text: Erasable

    def amended_prose(self) -> dict[str, str]:
        return {self.key: self.text}

    def apply(self, state: TableState) -> TableState:
        if self.is_of_omitted_speech(state):
            return state
        old = state.speeches[self.speech_id]
        text = None if old.text is None else self.text
        excerpt, version = _excerpt(self.text), state.version + 1
        new = replace(old, version=version, audience=self.audience, excerpt=excerpt, text=text)
        return replace(state, speeches={**state.speeches, new.id: new})


class SpeechWithdrawn(_SpeechEvent):
    """What was said is taken back."""

    def amended_prose(self) -> dict[str, str]:
        return {self.key: ""}

    def apply(self, state: TableState) -> TableState:
        if self.is_of_omitted_speech(state):
            return state
        return replace(state, speeches=without(state.speeches, self.speech_id))


class Say(TableAction):
    """Say something, in any phase. No rule reads it, and undo passes over it."""

    action = "say"
    label = "Say something"
    verb = "Say"
    help = "Talk at the table, as yourself or in character."
    group = "play"
    example = {"text": "Hold on! Who has the lantern?"}

    text: Words
    as_id: Annotated[
        Id | None,
        about("A God, Hero or character of yours to speak as. The GM can name any."),
        asked("Speak as", blank="Yourself"),
    ] = None
    to_seat_ids: Annotated[
        Annotated[tuple[Id, ...], Meta(min_length=1, max_length=1_000)] | None,
        about("Whisper to these seats. The GM reads it only if named."),
        asked("Whisper to", blank="Everyone hears it"),
    ] = None

    @classmethod
    def game_constraints(
        cls, game: Game[Any], table: TableState, actor: Actor
    ) -> Mapping[str, Constraint]:
        return {
            "as_id": among(
                each for each in game.speakers(table.game) if actor.may_edit(each.seat_id)
            ),
            "to_seat_ids": among(seat for seat in table.roster.seats if seat.id != actor.seat_id),
        }

    @classmethod
    def terms(cls, state: TableState, offer: Offer) -> Terms:
        audience = "A whisper is read only by those whom you name, and by the GM only if named."
        if host_sees_all(state):
            host = state.roster.seat(state.roster.host_id).name
            audience = f"A whisper is read by those whom you name, and by the host, {host}."
        return Terms(audience=audience)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        actor, hearers = ctx.actor, self.to_seat_ids or ()
        if len(set(hearers)) < len(hearers):
            raise BadField("to_seat_ids", "A seat is named twice. Name each once.")
        names = ", ".join([table.roster.seat(each, "to_seat_ids").name for each in hearers])
        speaker = self._voice(table, ctx).name if self.as_id else actor.name
        who = f"{speaker} ({actor.name})" if self.as_id else speaker
        said = Said(
            summary=f"{who} whispers to {names}" if hearers else f"{who} says",
            audience=tuple(dict.fromkeys((actor.seat_id, *hearers))) if hearers else None,
            speech_id=ctx.new_id("speech", taken=table.speeches),
            speaker=speaker,
            speaker_seat_id=actor.seat_id,
            as_id=self.as_id,
            to_seat_ids=self.to_seat_ids,
            text=self.text,
        )
        return [said]

    def _voice(self, table: TableState, ctx: TableActionContext) -> Speaker:
        speakers = list(ctx.game.speakers(table.game))
        named = [each for each in speakers if each.id == self.as_id]
        if not named:
            known = [each.id for each in speakers]
            raise UnknownId("as_id", "God, Hero or character", self.as_id or "", known)
        for each in named:
            if ctx.actor.may_edit(each.seat_id):
                return each
        raise NotYours(
            None,
            f"{named[0].name} is not yours to speak as. Leave as_id out.",
            message=f"{named[0].name} is not yours to speak as.",
        )


class _Amendment(TableAction):
    group: ClassVar[Group] = "correction"

    speech_id: Annotated[
        Id, about(f"From the `said` event: one of the latest {AMENDABLE}."), asked("Line")
    ]

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        return map(cls.offer, islice(_amendable(state, actor), _OFFERED))

    @classmethod
    def offers_on(cls, state: TableState, actor: Actor, subject_id: str) -> Iterable[Offer]:
        return [cls.offer(each) for each in _amendable(state, actor) if each.id == subject_id]

    @classmethod
    def offer(cls, speech: Speech) -> Offer:
        words = f"{speech.speaker}: {speech.excerpt}"
        return Offer(f"{cls.label}: {words}", speech_id=fixed(speech.id, words)).named(way=words)

    def erase_speech(self, table: TableState, ctx: TableActionContext) -> Speech:
        actor, speech = ctx.actor, table.speeches.get(self.speech_id)
        if speech is None or not actor.hears(speech.audience):
            what = f"speech among the latest {AMENDABLE} called"
            raise UnknownId("speech_id", what, self.speech_id)
        if not _may_amend(actor, speech):
            raise NotYours(None, "Only whoever said that, or the GM, can change it. Ask them to.")
        ctx.rewritten = [(speech.version, partial(_erased, speech.id))]
        return speech


class CorrectSpeech(_Amendment):
    """Replace the text of something that you said. The GM can correct any that she heard.

    The correction of a whisper reaches the same seats. The old words are erased from the log.
    """

    action = "correct-speech"
    label = "Correct what was said"
    verb = "Correct"
    help = "The old words are erased, and the same people read the new ones."
    edits = True
    example = {"speech_id": "speech-3", "text": "Hold on! Who has the rope?"}

    text: Words

    @classmethod
    def offer(cls, speech: Speech) -> Offer:
        return super().offer(speech).showing(text=speech.text)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        speech = self.erase_speech(table, ctx)
        summary = f"{ctx.actor.name} corrects what {speech.speaker} said"
        return [
            SpeechCorrected(
                summary=summary, audience=speech.audience, speech_id=speech.id, text=self.text
            )
        ]


class WithdrawSpeech(_Amendment):
    """Take back something that you said. The GM can withdraw any that she heard.

    Its words are erased from the log.
    """

    action = "withdraw-speech"
    label = "Withdraw what was said"
    verb = "Withdraw"
    help = "Take a line out of the story."
    warning = "Its words are erased for good, though others may have read them."
    irreversible = True
    when_full = True
    example = {"speech_id": "speech-3"}

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        speech = self.erase_speech(table, ctx)
        summary = f"{ctx.actor.name} withdraws what {speech.speaker} said"
        return [SpeechWithdrawn(summary=summary, audience=speech.audience, speech_id=speech.id)]


def _may_amend(actor: Actor, speech: Speech) -> bool:
    return speech.seat_id == actor.seat_id or actor.acts_as_gm


def _amendable(table: TableState, actor: Actor) -> Iterator[Speech]:
    standing = (each for each in reversed(table.speeches.values()) if each.excerpt)
    return (each for each in standing if _may_amend(actor, each) and actor.hears(each.audience))


def _erased(speech_id: str, entry: LogEntry) -> LogEntry:
    """The entry of a `say` or a correction, without its words."""
    events, reference = list(entry.events), entry.client_ref
    for index, event in enumerate(events):
        if isinstance(event, Said | SpeechCorrected) and event.speech_id == speech_id:
            events[index] = replace(event, text="")
            if reference and (event.text in reference or reference in event.text):
                reference = None
    return replace(entry, client_ref=reference, events=tuple(events))


def is_erased(event: Event[Any]) -> bool:
    return isinstance(event, Said | SpeechCorrected) and not event.text


def without_words(table: TableState) -> TableState:
    """For a state that is cached apart from its table, where no erasure would reach it."""
    blank = {key: replace(each, excerpt="", text=None) for key, each in table.speeches.items()}
    return replace(table, speeches=blank)


def with_words_of(then: TableState, now: TableState) -> TableState:
    """An earlier state, with only those speeches whose words still stand."""
    same = (each for key, each in now.speeches.items() if key in then.speeches)
    return replace(then, speeches={s.id: s for s in same if s.version <= then.version})


def _excerpt(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LABEL_CHARS else f"{line[: _LABEL_CHARS - 1]}…"
