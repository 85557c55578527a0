"""Generated from openapi.yaml by `make openapi`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar, Unpack

from theurgy_client.connection import quote_segment
from theurgy_client.generated import shapes
from theurgy_client.seat import Extras, Seat
from theurgy_client.tables import Tables

_Seat = Seat[
    shapes.DivineRightTable,
    shapes.DivineRightEvent,
    shapes.DivineRightActionAnswer,
    shapes.DivineRightBatchItemInput,
    shapes.DivineRightExport,
]
S = TypeVar("S", bound=_Seat)


class DivineRightTables(Tables[S]):
    def create(
        self,
        *,
        name: str,
        host_name: str,
        options: shapes.DivineRightVariantsInput | None = None,
        has_gm: bool | None = None,
        starter: str | None = None,
        cast_from: shapes.CastSourceInput | None = None,
        dice: shapes.DiceChoiceInput | None = None,
        host_role: Literal["app"] | None = None,
        idempotency_key: str | None = None,
    ) -> S:
        """Create a table.

        The caller is the host, and the GM unless the table has none.

        - name: What the table is called.
        - host_name: What the caller's seat is called.
        - has_gm: False makes the host a player.
        - starter: The id of a ready set-up, from `starters`.
        - host_role: For a program that hosts without playing. The table has no GM until it
          names one.
        """
        body = {
            "options": options,
            "has_gm": has_gm,
            "starter": starter,
            "cast_from": cast_from,
            "name": name,
            "host_name": host_name,
            "dice": dice,
            "host_role": host_role,
        }
        return self.found(body, idempotency_key=idempotency_key)


class DivineRightMethods(_Seat):
    game = "divine-right"

    def get_sacrifice_odds(
        self,
        *,
        size: Literal["eventful", "mortal", "small", "deadly"] | None = None,
    ) -> shapes.DivineRightSacrificeOdds:
        """Odds of a sacrifice.

        The exact chance of each result and each narrator, before anyone commits to a
        sacrifice.

        - size: Just this size. Left out, every size.
        """
        query = {"size": size}
        answer: shapes.DivineRightSacrificeOdds = self.request(
            "GET",
            "/odds/sacrifice",
            query=query,
        )
        return answer

    def set_dilemma(
        self,
        *,
        theme: str,
        dilemma: str,
        total: int | None = None,
        length: Literal["long", "short", "typical"] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Set the Theme and Dilemma (DR-3).

        Enter the Theme and the Dilemma that the group has agreed on, and the Total if it is
        known.

        This replaces whatever was entered or written before, and sets a roll-off aside.

        For the GM.

        - theme: One broad question about what is worth giving up.
        - dilemma: The situation that poses the Theme's question.
        - total: The Dilemma Total: 25 to 30 is a short game, 40 to 50 typical and 70 to 80
          long.
        - length: In place of `total`: 25, 45 or 75.
        """
        body = {"theme": theme, "dilemma": dilemma, "total": total, "length": length}
        return self.act("set-dilemma", body, **extras)

    def set_total(
        self,
        *,
        total: int | None = None,
        length: Literal["long", "short", "typical"] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Set the Dilemma Total (DR-4).

        Enter the Dilemma Total that the group has agreed on, as a number or as a length of
        game.

        For the GM.

        - total: The Dilemma Total: 25 to 30 is a short game, 40 to 50 typical and 70 to 80
          long.
        - length: In place of `total`: 25, 45 or 75.
        """
        body = {"total": total, "length": length}
        return self.act("set-total", body, **extras)

    def roll_off(
        self,
        *,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Roll for the Theme and Dilemma (DR-3).

        Roll a d20 for the GM and each player who is not away, in seat order.

        The highest writes the Theme and the second highest the Dilemma. Those tied for either
        place roll again among themselves. Someone who is alone at the table writes both, with
        no roll.

        For the GM.

        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {"faces": faces, "faces_wanted": faces_wanted}
        return self.act("roll-off", body, **extras)

    def write_theme(
        self,
        *,
        theme: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Write the Theme (DR-3).

        Write the Theme, as the winner of the roll-off. It can be reworded until play starts.

        For a player or the GM.

        - theme: One broad question about what is worth giving up.
        """
        body = {"theme": theme}
        return self.act("write-theme", body, **extras)

    def write_dilemma(
        self,
        *,
        dilemma: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Write the Dilemma (DR-3).

        Write the Dilemma, as second in the roll-off. It can be reworded until play starts.

        For a player or the GM.

        - dilemma: The situation that poses the Theme's question.
        """
        body = {"dilemma": dilemma}
        return self.act("write-dilemma", body, **extras)

    def add_character(
        self,
        *,
        name: str,
        concept: str,
        id: str | None = None,
        risks: Sequence[str] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Make a character (DR-5).

        Make your character, or a new one after yours has left play.

        Before the Dilemma is known, this brings one who already exists. New ones are made
        after it. A new character ends your right to act From Beyond.

        For a player.

        - concept: Who she is, in one phrase.
        - risks: Hazards that she is likely to meet.
        """
        body = {"id": id, "name": name, "concept": concept, "risks": risks}
        return self.act("add-character", body, **extras)

    def add_npc(
        self,
        *,
        name: str,
        concept: str,
        id: str | None = None,
        risks: Sequence[str] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Add an NPC (DR-13).

        Write down an NPC, so that a player can take her over. An NPC makes no sacrifices.

        For the GM.

        - concept: Who she is, in one phrase.
        - risks: Hazards that she is likely to meet.
        """
        body = {"id": id, "name": name, "concept": concept, "risks": risks}
        return self.act("add-npc", body, **extras)

    def take_over_npc(
        self,
        *,
        character_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Take over an NPC (DR-13).

        Make an NPC your character, if you have none in play. It ends your right From Beyond.

        For a player. You play this character from now on, and give up any say From Beyond.
        """
        body = {"character_id": character_id}
        return self.act("take-over-npc", body, **extras)

    def edit_character(
        self,
        *,
        character_id: str,
        name: str | None = None,
        concept: str | None = None,
        risks: Sequence[str] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Edit a character (DR-5).

        Rewrite a character, as her player or the GM: after a Mortal loss has changed her,
        say.

        What is left out stays as it is.

        For a player or the GM.

        - concept: Who she is, in one phrase.
        - risks: Hazards that she is likely to meet.
        """
        body = {"character_id": character_id, "name": name, "concept": concept, "risks": risks}
        return self.act("edit-character", body, **extras)

    def remove_npc(
        self,
        *,
        character_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Remove an NPC (DR-13).

        Strike an NPC from the table.

        For the GM. The NPC leaves the table.
        """
        body = {"character_id": character_id}
        return self.act("remove-npc", body, **extras)

    def pick_part(
        self,
        *,
        part_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Pick a ready part (DR-5).

        Take a ready character as your own, before or during play, if you have none in play.

        For a player.

        - part_id: One of the view's `free_parts`.
        """
        body = {"part_id": part_id}
        return self.act("pick-part", body, **extras)

    def start_session(
        self,
        *,
        text: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Start play (DR-2).

        Start play. It takes a Theme, a Dilemma, a Total and a player's character or a ready
        one.

        For the GM.

        - text: How the scene opens. It may be empty.
        """
        body = {"text": text}
        return self.act("start-session", body, **extras)

    def start_scene(
        self,
        *,
        name: str | None = None,
        text: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Start a scene (DR-10).

        Mark a new scene, which clears Small losses. Under Pressure, it opens with a roll.

        For the GM. A new scene clears every Small loss.

        - text: How the scene opens. It may be empty.
        """
        body = {"name": name, "text": text}
        return self.act("start-scene", body, **extras)

    def set_up_again(self, **extras: Unpack[Extras]) -> shapes.DivineRightActionAnswer:
        """Set up another game session (DR-2).

        Go back to setup for another game session, with a Theme and a Dilemma of its own.

        For the GM. The table goes back to setup for a new Theme and Dilemma. Only Mortal
        losses last.
        """
        return self.act("set-up-again", {}, **extras)

    def offer_sacrifice(
        self,
        *,
        character_id: str,
        size: Literal["eventful", "mortal", "small", "deadly"],
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Offer a sacrifice (DR-6).

        Offer a sacrifice without rolling yet. While it stands, no threat can be carried out.

        For a player.

        - size: Small is 1 point, Eventful 3 and Mortal 5. `deadly` is another word for
          `mortal`.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"character_id": character_id, "size": size, "session_number": session_number}
        return self.act("offer-sacrifice", body, **extras)

    def withdraw_offer(
        self,
        *,
        character_id: str,
        offer_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Take back an offer (DR-6).

        Take back an offer whose die has not been rolled. The GM can take back anyone's
        (DR-11).

        For a player or the GM.

        - offer_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "character_id": character_id,
            "offer_id": offer_id,
            "session_number": session_number,
        }
        return self.act("withdraw-offer", body, **extras)

    def roll_sacrifice(
        self,
        *,
        character_id: str,
        size: Literal["eventful", "mortal", "small", "deadly"] | None = None,
        secret: bool | None = None,
        offer_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Roll a sacrifice (DR-7).

        Take the declared points off the Total and roll the d20, with or without an earlier
        offer.

        The die says what is really suffered and who narrates it. Any standing threat is
        cancelled. The GM can roll for a ready character whom nobody has picked.

        For a player or the GM.

        - size: Small (1), Eventful (3) or Mortal (5). Left out, it is the standing offer's.
        - secret: Until it is narrated, show the die only to the GM, the roller and the
          narrator. It needs a GM.
        - offer_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "character_id": character_id,
            "size": size,
            "secret": secret,
            "offer_id": offer_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("roll-sacrifice", body, **extras)

    def narrate(
        self,
        *,
        sacrifice_id: str,
        text: str | None = None,
        loss: str | None = None,
        out_of_play: bool | None = None,
        resolves: bool | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Narrate a sacrifice (DR-9).

        Play out a sacrifice, as the seat that its die picked. This reveals a secret roll.

        For a player or the GM.

        - text: The narration. It may be empty, for groups that talk.
        - loss: What was lost, in a few words. Left out, it is how the text starts.
        - out_of_play: On a Mortal result: whether she leaves play (the default), or stays,
          changed.
        - resolves: In the Final Scene: let the last owed narration resolve the Dilemma.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "sacrifice_id": sacrifice_id,
            "text": text,
            "loss": loss,
            "out_of_play": out_of_play,
            "resolves": resolves,
            "session_number": session_number,
        }
        return self.act("narrate", body, **extras)

    def draw_player(
        self,
        *,
        scene: int | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Draw a player to open the scene (DR-18).

        Draw who makes the scene's opening roll, when nobody volunteers.

        The die has a face for each player who is free to roll and not away, in seat order.

        For the GM.

        - scene: If given, the action is refused unless this is the present scene.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "scene": scene,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("draw-player", body, **extras)

    def announce_threat(
        self,
        *,
        points: int,
        text: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Announce a threat (DR-11).

        Warn that points will be added to the Total unless someone rolls a sacrifice.

        For the GM.

        - text: What looms. It may be empty.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"points": points, "text": text, "session_number": session_number}
        return self.act("announce-threat", body, **extras)

    def carry_out_threat(
        self,
        *,
        text: str | None = None,
        deadline_seconds: int | None = None,
        threat_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Carry out the threat (DR-11).

        Add the threatened points to the Total, and describe the complication.

        At a table with no GM this opens a vote, and the points are added only if it carries.

        For the GM.

        - text: The complication. It may be empty.
        - deadline_seconds: With no GM: close the vote this many seconds from now.
        - threat_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "text": text,
            "deadline_seconds": deadline_seconds,
            "threat_id": threat_id,
            "session_number": session_number,
        }
        return self.act("carry-out-threat", body, **extras)

    def withdraw_threat(
        self,
        *,
        threat_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Withdraw the threat (DR-11).

        Drop the standing threat.

        For the GM.

        - threat_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"threat_id": threat_id, "session_number": session_number}
        return self.act("withdraw-threat", body, **extras)

    def open_vote(
        self,
        *,
        question: str,
        id: str | None = None,
        options: Sequence[str] | None = None,
        deadline_seconds: int | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Open a vote (DR-12).

        Put a dispute to a vote of the players, in any phase. The GM votes only to break a
        tie.

        For a player or the GM.

        - options: The answers, all different. Left out, they are yes and no.
        - deadline_seconds: Close by itself this many seconds from now.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "id": id,
            "question": question,
            "options": options,
            "deadline_seconds": deadline_seconds,
            "session_number": session_number,
        }
        return self.act("open-vote", body, **extras)

    def cast_ballot(
        self,
        *,
        vote_id: str,
        option: str,
        instance_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Vote (DR-12).

        Vote, or change your vote while it is open. The last ballot to come in closes it.

        For a player.

        - option: One of the vote's options.
        - instance_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "vote_id": vote_id,
            "option": option,
            "instance_id": instance_id,
            "session_number": session_number,
        }
        return self.act("cast-ballot", body, **extras)

    def close_vote(
        self,
        *,
        vote_id: str,
        instance_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Close a vote (DR-12).

        Close a vote on the ballots cast so far.

        For the GM.

        - instance_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"vote_id": vote_id, "instance_id": instance_id, "session_number": session_number}
        return self.act("close-vote", body, **extras)

    def break_tie(
        self,
        *,
        vote_id: str,
        option: str,
        instance_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Break a tie (DR-12).

        Pick among the leaders of a vote that tied, had no ballots or had nobody to cast one.

        For the GM.

        - option: One of the vote's leaders.
        - instance_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "vote_id": vote_id,
            "option": option,
            "instance_id": instance_id,
            "session_number": session_number,
        }
        return self.act("break-tie", body, **extras)

    def propose_from_beyond(
        self,
        *,
        points: int,
        text: str | None = None,
        deadline_seconds: int | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Propose From Beyond (DR-14).

        With your character out of play, ask the other players to take points off the Total.

        For a player.

        - text: A justification that follows the Theme. Groups that talk may leave it empty.
        - deadline_seconds: Close by itself this many seconds from now.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "points": points,
            "text": text,
            "deadline_seconds": deadline_seconds,
            "session_number": session_number,
        }
        return self.act("propose-from-beyond", body, **extras)

    def lend_character(
        self,
        *,
        character_id: str,
        borrower_seat_id: str,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Lend your character (DR-15).

        Hand your character to a player who is out of play, for one sacrifice and its
        narration.

        The loss falls on your character. An offer that you had made with her lapses.

        For a player. The loss from the borrower's sacrifice falls on your character, and may
        be Mortal.

        - borrower_seat_id: A player whose own character is out of play.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "character_id": character_id,
            "borrower_seat_id": borrower_seat_id,
            "session_number": session_number,
        }
        return self.act("lend-character", body, **extras)

    def end_loan(
        self,
        *,
        character_id: str,
        loan_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """End a loan (DR-15).

        Take back a character that you lent, or hand back one that you borrowed, before the
        roll.

        For a player.

        - loan_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"character_id": character_id, "loan_id": loan_id, "session_number": session_number}
        return self.act("end-loan", body, **extras)

    def resolve_dilemma(
        self,
        *,
        text: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Resolve the Dilemma (DR-16).

        Narrate how the Dilemma ends, once the Final Scene is open and no narration is owed.

        For a player or the GM. This ends the game session. It cannot be undone.

        - text: The resolution. It may be empty, for groups that talk.
        """
        body = {"text": text}
        return self.act("resolve-dilemma", body, **extras)

    def write_notes(
        self,
        *,
        character_id: str | None = None,
        notes: str | None = None,
        gm_notes: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Write notes.

        Replace the notes on the table, as the GM, or on a character, as her player or the GM.

        Every seat can read `notes`, and only the GM `gm_notes`. What is left out stays.

        For a player or the GM.

        - character_id: Left out, the notes are the table's.
        - notes: Every seat can read these, spectators too.
        - gm_notes: Only the GM can read these.
        """
        body = {"character_id": character_id, "notes": notes, "gm_notes": gm_notes}
        return self.act("write-notes", body, **extras)

    def correct_total(
        self,
        *,
        total: int,
        reason: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Correct the Total (DR-4).

        Set the Dilemma Total. Zero or below opens the Final Scene, and above zero closes it
        again.

        Under Mortal Dilemma, the Final Scene still waits for a Mortal result.

        For the GM.

        - total: The new Dilemma Total. Before play, it is at least 1.
        - reason: Why. The log shows it.
        """
        body = {"total": total, "reason": reason}
        return self.act("correct-total", body, **extras)

    def correct_dilemma(
        self,
        *,
        reason: str,
        theme: str | None = None,
        dilemma: str | None = None,
        resolution: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Correct the Theme or Dilemma (DR-3).

        Reword the Theme, the Dilemma or the resolution, once written. What is left out stays.

        For the GM.

        - reason: Why. The log shows it.
        - theme: One broad question about what is worth giving up.
        - dilemma: The situation that poses the Theme's question.
        - resolution: How the Dilemma ended.
        """
        body = {"theme": theme, "dilemma": dilemma, "resolution": resolution, "reason": reason}
        return self.act("correct-dilemma", body, **extras)

    def abandon_dilemma(
        self,
        *,
        reason: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Abandon the Dilemma (DR-2).

        Give up the Theme, the Dilemma and the Total, and go back to setup.

        Owed narrations are dropped, and characters keep only the Mortal losses that were
        narrated.

        For the GM. The table goes back to setup with no resolution. Owed narrations are
        dropped, and only Mortal losses last.

        - reason: Why. The log shows it.
        """
        body = {"reason": reason}
        return self.act("abandon-dilemma", body, **extras)

    def correct_character(
        self,
        *,
        character_id: str,
        status: Literal["in_play", "npc", "out_of_play"],
        reason: str,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Correct who is in play (DR-10).

        Put a character in or out of play, give her to another player, or make her an NPC.

        Her losses and the Total stay as they are.

        For the GM.

        - status: `in_play` gives her back to her player, or makes her an NPC if that seat is
          taken.
        - reason: Why. The log shows it.
        - seat_id: With `in_play`: her new player, who has no other character in play.
        """
        body = {
            "character_id": character_id,
            "status": status,
            "seat_id": seat_id,
            "reason": reason,
        }
        return self.act("correct-character", body, **extras)

    def retire_character(
        self,
        *,
        character_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Retire your character (DR-5).

        Be done with your character. You may make another, but cannot act From Beyond for her.

        For a player or the GM. They leave the story, with no say From Beyond. You can then
        make another.
        """
        body = {"character_id": character_id}
        return self.act("retire-character", body, **extras)

    def remove_character(
        self,
        *,
        character_id: str,
        reason: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Remove a character (DR-5).

        Strike any character or NPC from the table, with her offer, loan and owed narration.

        The points that she took off the Total stay off, and her player may make another.

        For the GM. Any offer, loan or owed narration goes too. Points taken off the Total
        stay off.

        - reason: Why. The log shows it.
        """
        body = {"character_id": character_id, "reason": reason}
        return self.act("remove-character", body, **extras)

    def add_loss(
        self,
        *,
        character_id: str,
        size: Literal["eventful", "mortal", "small"],
        description: str,
        reason: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Write in a loss (DR-10).

        Write in a loss that has no roll here. The Total and who is in play stay as they are.

        For the GM.

        - size: Small lasts a scene, Eventful a game session, Mortal for good.
        - description: What was lost, in a few words.
        - reason: Why. The log shows it.
        """
        body = {
            "character_id": character_id,
            "size": size,
            "description": description,
            "reason": reason,
        }
        return self.act("add-loss", body, **extras)

    def correct_loss(
        self,
        *,
        character_id: str,
        sacrifice_id: str,
        reason: str,
        size: Literal["eventful", "mortal", "small"] | None = None,
        description: str | None = None,
        strike_out: bool | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Correct a loss (DR-10).

        Change the size or the words of a loss that has been narrated, or strike it out.

        The Total and who is in play stay as they are.

        For the GM.

        - sacrifice_id: The loss's `sacrifice_id`, as on her sheet.
        - reason: Why. The log shows it.
        - size: Small lasts a scene, Eventful a game session, Mortal for good.
        - description: What was lost, in a few words.
        - strike_out: Take the loss off her sheet.
        """
        body = {
            "character_id": character_id,
            "sacrifice_id": sacrifice_id,
            "size": size,
            "description": description,
            "strike_out": strike_out,
            "reason": reason,
        }
        return self.act("correct-loss", body, **extras)

    def correct_narration(
        self,
        *,
        sacrifice_id: str,
        text: str,
        reason: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Correct a narration (DR-9).

        Reword one of the latest 10 narrations, as its narrator or the GM.

        The resolution follows, if the narration is that, and so does a loss that has its
        words.

        For a player or the GM.

        - text: The whole narration, in place of the old one.
        - reason: Why. The log shows it.
        """
        body = {"sacrifice_id": sacrifice_id, "text": text, "reason": reason}
        return self.act("correct-narration", body, **extras)

    def reassign_narration(
        self,
        *,
        sacrifice_id: str,
        narrator_seat_id: str,
        reason: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Hand a narration to another seat (DR-9).

        Hand an owed narration to a seat that is not away, yours included.

        That of a secret roll goes only to a seat that is in on it.

        For the GM.

        - narrator_seat_id: Who is to narrate.
        - reason: Why. The log shows it.
        """
        body = {
            "sacrifice_id": sacrifice_id,
            "narrator_seat_id": narrator_seat_id,
            "reason": reason,
        }
        return self.act("reassign-narration", body, **extras)

    def redo_roll_off(
        self,
        *,
        reason: str,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Make the roll-off again (DR-3).

        Roll again for who writes the Theme and the Dilemma. What was written is cleared.

        For the GM. Everyone rolls again, and what the winners wrote is cleared.

        - reason: Why. The log shows it.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {"reason": reason, "faces": faces, "faces_wanted": faces_wanted}
        return self.act("redo-roll-off", body, **extras)

    def redo_draw(
        self,
        *,
        reason: str,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Make the draw again (DR-18).

        Draw again who makes the scene's opening roll, from all who are free to roll.

        For the GM.

        - reason: Why. The log shows it.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {"reason": reason, "faces": faces, "faces_wanted": faces_wanted}
        return self.act("redo-draw", body, **extras)

    def set_options(
        self,
        *,
        options: shapes.DivineRightVariantsChangesInput,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Change the house rules.

        Turn variants on or off. Nothing Comes Easy cannot change while a narration is owed.

        Under Pressure starts with the next scene. Without Mortal Dilemma, a Total at zero or
        below opens the Final Scene at once.

        For the GM. A change counts from now on, and everyone sees it in the story.
        """
        body = {"options": options}
        return self.act("set-options", body, **extras)

    def say(
        self,
        *,
        text: str,
        as_id: str | None = None,
        to_seat_ids: Sequence[str] | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Say something.

        Say something, in any phase. No rule reads it, and undo passes over it.

        For a player or the GM.

        - as_id: A God, Hero or character of yours to speak as. The GM can name any.
        - to_seat_ids: Whisper to these seats. The GM reads it only if named.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "text": text,
            "as_id": as_id,
            "to_seat_ids": to_seat_ids,
            "session_number": session_number,
        }
        return self.act("say", body, **extras)

    def correct_speech(
        self,
        *,
        text: str,
        speech_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Correct what was said.

        Replace the text of something that you said. The GM can correct any that she heard.

        The correction of a whisper reaches the same seats. The old words are erased from the
        log.

        For a player or the GM.

        - speech_id: From the `said` event: one of the latest 100.
        """
        body = {"text": text, "speech_id": speech_id}
        return self.act("correct-speech", body, **extras)

    def withdraw_speech(
        self,
        *,
        speech_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Withdraw what was said.

        Take back something that you said. The GM can withdraw any that she heard.

        Its words are erased from the log.

        For a player or the GM. Its words are erased for good, though others may have read
        them. It cannot be undone.

        - speech_id: From the `said` event: one of the latest 100.
        """
        body = {"speech_id": speech_id}
        return self.act("withdraw-speech", body, **extras)

    def roll_dice(
        self,
        *,
        count: int,
        sides: int,
        text: str | None = None,
        secret: bool | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Roll any dice.

        Roll any dice, in any phase. It touches no sheet, and undo passes over it.

        For a player or the GM.

        - count: How many dice.
        - sides: How many sides each has.
        - text: What it is for.
        - secret: Only you and any GM see it, until `reveal-roll`.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "count": count,
            "sides": sides,
            "text": text,
            "secret": secret,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("roll-dice", body, **extras)

    def undo(
        self,
        *,
        event_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Undo.

        Take back the last action of the game, and when sent again the one before it.

        It cannot cross a payout, a deadline, a revealed seed or roll, or a change of seats.

        For the GM. The log keeps the move, struck out. Any dice that it rolled stay spent. It
        cannot be undone.

        - event_id: An event of the action to take back. Refused unless that is the last.
        """
        body = {"event_id": event_id}
        return self.act("undo", body, **extras)

    def reveal_roll(
        self,
        *,
        roll_id: str,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Reveal a secret roll.

        Show a secret roll to the whole table. Whoever has seen it can.

        For a player or the GM. Everyone will see the dice. It cannot be undone.

        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"roll_id": roll_id, "session_number": session_number}
        return self.act("reveal-roll", body, **extras)

    def add_entropy(
        self,
        *,
        entropy: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Stir the dice.

        Stir text of your own into the dice, so that whoever chose the seed cannot have known
        them.

        It holds until the seed is revealed.

        For someone with a seat.

        - entropy: Any text that the service could not have guessed.
        """
        body = {"entropy": entropy}
        return self.act("add-entropy", body, **extras)

    def reveal_seed(
        self,
        *,
        include_secrets: bool | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Reveal the seed.

        Reveal the seed in use and commit to a new one. Ending a game session does this too.

        The seed for secret rolls is revealed with it only if none of its rolls is still a
        secret.

        For the host or the GM. Everyone can then check the rolls so far, and no earlier move
        can be taken back. It cannot be undone.

        - include_secrets: GM only: also give away every secret roll.
        """
        body = {"include_secrets": include_secrets}
        return self.act("reveal-seed", body, **extras)

    def add_faces(
        self,
        *,
        faces: Sequence[int],
        replace: bool | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Add scripted faces.

        Top up a scripted table's faces. A payout that ran out of them then goes ahead.

        For the host.

        - replace: Drop the faces that are left first.
        """
        body = {"faces": faces, "replace": replace}
        return self.act("add-faces", body, **extras)

    def rename_seat(
        self,
        *,
        name: str,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Rename a seat.

        Change the name that a seat goes by.

        For someone with a seat.

        - seat_id: Your own by default. Only the host names another.
        """
        body = {"name": name, "seat_id": seat_id}
        return self.act("rename-seat", body, **extras)

    def leave(self, **extras: Unpack[Extras]) -> shapes.DivineRightActionAnswer:
        """Leave the table.

        Give up your seat for good. What it held goes to the GM.

        For someone with a seat. You give up this seat for good, and what it holds goes to the
        GM. It cannot be undone.
        """
        return self.act("leave", {}, **extras)

    def remove_seat(
        self,
        *,
        seat_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Remove a seat.

        Remove a seat, and replace the join code. What it held goes to the GM.

        Its tokens and webhooks end, as do those that it made for the table or for other
        seats. If it was the GM's, the host becomes the GM. Under an app, the table has none
        again.

        For the host. They lose this seat for good, and what it holds goes to the GM.
        Invitations that you have shared stop working, as do any alerts and ways into other
        seats that they set up. It cannot be undone.
        """
        body = {"seat_id": seat_id}
        return self.act("remove-seat", body, **extras)

    def hand_over(
        self,
        *,
        role: Literal["gm", "host"],
        seat_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Hand over a role.

        Make another seat the host or the GM. The host can pass on either, the GM only their
        own.

        An app names its table's first GM this way. If it names a new host, it becomes a
        spectator.

        For the host or the GM. Only whoever then has the role, or the host, can give it back.
        It cannot be undone.
        """
        body = {"role": role, "seat_id": seat_id}
        return self.act("hand-over", body, **extras)

    def new_token(
        self,
        *,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Make a new link to a seat.

        Revoke a seat's tokens and answer with a new one, for a lost phone or an imported
        table.

        The webhooks and the mention that those tokens set up end with them.

        For someone with a seat. You get a new way into this seat, for any device. Its other
        devices are signed out. Alerts that were set up from this seat stop. It cannot be
        undone.

        - seat_id: Your own by default. Only the host names another.
        """
        body = {"seat_id": seat_id}
        return self.act("new-token", body, **extras)

    def new_join_code(self, **extras: Unpack[Extras]) -> shapes.DivineRightActionAnswer:
        """Replace the join code.

        Replace the join code. Seats already taken are not affected.

        For the host. Invitations that you have shared stop working. Those already seated
        stay. It cannot be undone.
        """
        return self.act("new-join-code", {}, **extras)

    def add_token(
        self,
        *,
        name: str | None = None,
        replaces_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Add a device.

        Answer with another `token` for your seat, for a second device. The others stay valid.

        Only an app, or the host of a seeded or scripted table, can do it for another seat.

        For someone with a seat.

        - name: For the seat's list of tokens. It is not in the log.
        - replaces_id: A token of this seat to revoke in the same step, whose name the new one
          takes.
        """
        body = {"name": name, "replaces_id": replaces_id}
        return self.act("add-token", body, **extras)

    def set_away(
        self,
        *,
        away: bool,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Mark as away or back.

        Mark a seat as away, or as back. No vote, window, roll-off or draw waits for one that
        is away. It keeps what it holds, and comes back as soon as it takes any other action.

        For a player or the GM.

        - seat_id: Your own by default. Only the host or the GM names another.
        """
        body = {"away": away, "seat_id": seat_id}
        return self.act("set-away", body, **extras)

    def rename_table(
        self,
        *,
        name: str,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Rename the table.

        Change what the table is called.

        For the host or the GM.
        """
        body = {"name": name}
        return self.act("rename-table", body, **extras)

    def set_metadata(
        self,
        *,
        metadata: Mapping[str, str],
        id: str | None = None,
        merge: bool | None = None,
        kind: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Set an integration's data.

        Keep your program's own data, such as a portrait's address, on the table, a seat, a
        God, a Hero, a character or a place. Every seat sees it, as `metadata` on that thing
        in the view.

        A seat writes on itself and on what it holds, and the host and the GM on anything. It
        is not part of the story, and undo passes over it.

        For someone with a seat.

        - metadata: Strings, under keys of your choice. An empty string is no value.
        - id: What to write on. The table's id, or none, is the table.
        - merge: True changes only the keys given. Otherwise they replace all that it has.
        - kind: Where two things share the id: `seat`, `god`, `hero`, `place` or `character`.
        """
        body = {"id": id, "metadata": metadata, "merge": merge, "kind": kind}
        return self.act("set-metadata", body, **extras)

    def advance_clock(
        self,
        *,
        seconds: int,
        **extras: Unpack[Extras],
    ) -> shapes.DivineRightActionAnswer:
        """Skip ahead in time.

        Move a seeded or scripted table's time ahead. It runs on from there.

        Each deadline that this passes is enforced before the answer, earliest first, in a
        version of its own.

        For the host.

        - seconds: How far ahead.
        """
        body = {"seconds": seconds}
        return self.act("advance-clock", body, **extras)

    def create_stream_ticket(self) -> shapes.StreamTicket:
        """Get a ticket for the stream.

        For a browser's `EventSource`, which cannot send a token.
        """
        answer: shapes.StreamTicket = self.request("POST", "/stream-tickets")
        return answer

    def list_tokens(self) -> shapes.TokenList:
        """List your seat's tokens.

        Each that still works, with when it was made.
        """
        answer: shapes.TokenList = self.request("GET", "/tokens")
        return answer

    def revoke_token(self, token_id: str) -> None:
        """Revoke one of your seat's tokens.

        Its streams and tickets end, as do the webhooks and the mention that it set up. The
        seat's other tokens go on working. The last one cannot be revoked. The table's version
        does not change.
        """
        self.request("DELETE", f"/tokens/{quote_segment(token_id)}")

    def create_webhook(
        self,
        *,
        url: str,
        format: Literal["discord", "standard", "text"] | None = None,
        only: Literal["my_move"] | None = None,
    ) -> shapes.WebhookInfo:
        """Add a webhook.

        The host has each later event posted to a URL, in order, as a spectator sees it, and
        signed to the Standard Webhooks spec. With `only`, any seat has its own moves posted
        instead. The table's version does not change.

        - url: An https or http URL.
        - format: If none is given: `discord` at discord.com, `text` at ntfy.sh, else
          `standard`.
        - only: Makes it this seat's own: one delivery each time the table starts to wait for
          it.
        """
        body = {"url": url, "format": format, "only": only}
        answer: shapes.WebhookInfo = self.request("POST", "/webhooks", body=body)
        return answer

    def list_webhooks(self) -> shapes.WebhookList:
        """List webhooks.

        This seat's own, and for the host the table's, with how far each has got.
        """
        answer: shapes.WebhookList = self.request("GET", "/webhooks")
        return answer

    def delete_webhook(self, webhook_id: str) -> None:
        """Delete a webhook.

        Removes one that this seat can list. A delivery under way may still arrive.
        """
        self.request("DELETE", f"/webhooks/{quote_segment(webhook_id)}")

    def list_deliveries(self, webhook_id: str) -> shapes.DeliveryList:
        """List a webhook's recent deliveries.

        The latest 20 attempts, and why any of them failed.
        """
        answer: shapes.DeliveryList = self.request(
            "GET",
            f"/webhooks/{quote_segment(webhook_id)}/deliveries",
        )
        return answer

    def set_mention(self, *, discord_user_id: str | None = None) -> shapes.Mention:
        """Be mentioned in Discord on your move.

        For this seat, in every webhook of the `discord` format. An empty body stops it. The
        table's version does not change.

        - discord_user_id: From Copy User ID in Discord. With none, nobody is mentioned.
        """
        body = {"discord_user_id": discord_user_id}
        answer: shapes.Mention = self.request("POST", "/mention", body=body)
        return answer
