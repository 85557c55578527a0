"""Generated from openapi.yaml by `make openapi`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar, Unpack

from theurgy_client.connection import quote_segment
from theurgy_client.generated import shapes
from theurgy_client.seat import Extras, Seat
from theurgy_client.tables import Tables

_Seat = Seat[
    shapes.EnemyGodsTable,
    shapes.EnemyGodsEvent,
    shapes.EnemyGodsActionAnswer,
    shapes.EnemyGodsBatchItemInput,
    shapes.EnemyGodsExport,
]
S = TypeVar("S", bound=_Seat)


class EnemyGodsTables(Tables[S]):
    def create(
        self,
        *,
        name: str,
        host_name: str,
        options: shapes.EnemyGodsHouseRulesInput | None = None,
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
        - starter: The id of a ready set-up, from `starters`.
        - host_role: For a program that hosts without playing. The table has no GM until it
          names one.
        """
        body = {
            "options": options,
            "starter": starter,
            "cast_from": cast_from,
            "name": name,
            "host_name": host_name,
            "dice": dice,
            "host_role": host_role,
        }
        return self.found(body, idempotency_key=idempotency_key)


class EnemyGodsMethods(_Seat):
    game = "enemy-gods"

    def list_markable_rolls(self) -> shapes.EnemyGodsMarkableRolls:
        """List the rolls that can be marked.

        Every roll that `mark-moment` would take, and none unless the seat is the GM's.

        Views list only each Hero's last few. Give one as the `subject_id` of `legal-actions`.
        """
        answer: shapes.EnemyGodsMarkableRolls = self.request("GET", "/markable-rolls")
        return answer

    def get_payout(self, payout_id: str) -> shapes.EnemyGodsPayout:
        """Read a payout.

        A payout is `pending` until a worker has rolled it, and then `paid`.
        """
        answer: shapes.EnemyGodsPayout = self.request("GET", f"/payouts/{quote_segment(payout_id)}")
        return answer

    def get_roll_odds(
        self,
        *,
        hero_id: str,
        tn: int | None = None,
        base: Literal["devotion", "hubris", "number"] | None = None,
        devotion_god_id: str | None = None,
        base_dice: int | None = None,
        bonus_ids: Sequence[str] | None = None,
        bonus_dice: int | None = None,
        repartee_points: int | None = None,
    ) -> shapes.EnemyGodsRollOdds:
        """Odds of a roll.

        The odds of a roll made now, with the Hero's waiting Inspiration and penalties.

        - tn: The successes needed.
        - base: Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others.
        - devotion_god_id: The base is the Devotion to this God.
        - base_dice: The base is this number, which the GM named.
        - bonus_ids: The bonuses of Advantages and magic items that apply.
        - bonus_dice: What the GM gave for a verbal exchange.
        - repartee_points: Reserve points to spend on a verbal exchange.
        """
        query = {
            "hero_id": hero_id,
            "tn": tn,
            "base": base,
            "devotion_god_id": devotion_god_id,
            "base_dice": base_dice,
            "bonus_ids": bonus_ids,
            "bonus_dice": bonus_dice,
            "repartee_points": repartee_points,
        }
        answer: shapes.EnemyGodsRollOdds = self.request("GET", "/odds/roll", query=query)
        return answer

    def get_contest_odds(
        self,
        *,
        hero_id: str,
        opponent_id: str,
        opponent_base: Literal["devotion", "hubris", "number"] | None = None,
        opponent_devotion_god_id: str | None = None,
        opponent_base_dice: int | None = None,
        opponent_bonus_ids: Sequence[str] | None = None,
        opponent_bonus_dice: int | None = None,
        opponent_repartee_points: int | None = None,
        base: Literal["devotion", "hubris", "number"] | None = None,
        devotion_god_id: str | None = None,
        base_dice: int | None = None,
        bonus_ids: Sequence[str] | None = None,
        bonus_dice: int | None = None,
        repartee_points: int | None = None,
    ) -> shapes.EnemyGodsContestOdds:
        """Odds of a contest.

        The odds of a contest between two sides.

        For a side that has committed a pool to an open contest, name no base to use what it
        has now.

        - opponent_base: Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the
          others.
        - opponent_devotion_god_id: The base is the Devotion to this God.
        - opponent_base_dice: The base is this number, which the GM named.
        - opponent_bonus_ids: The bonuses of Advantages and magic items that apply.
        - opponent_bonus_dice: What the GM gave for a verbal exchange.
        - opponent_repartee_points: Reserve points to spend on a verbal exchange.
        - base: Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others.
        - devotion_god_id: The base is the Devotion to this God.
        - base_dice: The base is this number, which the GM named.
        - bonus_ids: The bonuses of Advantages and magic items that apply.
        - bonus_dice: What the GM gave for a verbal exchange.
        - repartee_points: Reserve points to spend on a verbal exchange.
        """
        query = {
            "hero_id": hero_id,
            "opponent_id": opponent_id,
            "opponent_base": opponent_base,
            "opponent_devotion_god_id": opponent_devotion_god_id,
            "opponent_base_dice": opponent_base_dice,
            "opponent_bonus_ids": opponent_bonus_ids,
            "opponent_bonus_dice": opponent_bonus_dice,
            "opponent_repartee_points": opponent_repartee_points,
            "base": base,
            "devotion_god_id": devotion_god_id,
            "base_dice": base_dice,
            "bonus_ids": bonus_ids,
            "bonus_dice": bonus_dice,
            "repartee_points": repartee_points,
        }
        answer: shapes.EnemyGodsContestOdds = self.request("GET", "/odds/contest", query=query)
        return answer

    def get_intervention_odds(
        self,
        *,
        god_id: str | None = None,
        hero_id: str | None = None,
        size: Literal["killing", "major", "small", "vast"] | None = None,
        spend: int | None = None,
        in_sphere: bool | None = None,
        added: int | None = None,
        removed: int | None = None,
    ) -> shapes.EnemyGodsRollOdds:
        """Odds of an Intervention.

        The odds of an Intervention or a killing, whether or not the God can afford it.

        With none of `god_id`, `size`, `spend` and `in_sphere`, they are those of the open
        one.

        - hero_id: Its target.
        - spend: On the roll itself.
        - added: Suppose that answers add this many dice.
        - removed: Suppose that answers remove this many.
        """
        query = {
            "god_id": god_id,
            "hero_id": hero_id,
            "size": size,
            "spend": spend,
            "in_sphere": in_sphere,
            "added": added,
            "removed": removed,
        }
        answer: shapes.EnemyGodsRollOdds = self.request("GET", "/odds/intervention", query=query)
        return answer

    def get_smiting_odds(
        self,
        *,
        god_id: str,
        spend: int,
        hero_id: str | None = None,
        curse_id: str | None = None,
    ) -> shapes.EnemyGodsRollOdds:
        """Odds of a Smiting.

        The odds that a Smiting lays a curse or, with `curse_id`, that a God lifts one.

        - spend: The Divinity Dice to spend.
        """
        query = {"god_id": god_id, "spend": spend, "hero_id": hero_id, "curse_id": curse_id}
        answer: shapes.EnemyGodsRollOdds = self.request("GET", "/odds/smiting", query=query)
        return answer

    def get_payout_odds(
        self,
        *,
        god_id: str | None = None,
        tn: int | None = None,
    ) -> shapes.EnemyGodsPayoutOdds:
        """Odds of a payout.

        What each God stands to earn from all Moments that have not paid yet.

        - god_id: Ask about this God only.
        - tn: Give the chance of earning this many or more.
        """
        query = {"god_id": god_id, "tn": tn}
        answer: shapes.EnemyGodsPayoutOdds = self.request("GET", "/odds/payout", query=query)
        return answer

    def set_options(
        self,
        *,
        options: shapes.EnemyGodsHouseRulesChangesInput,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Change the house rules.

        Change house rules, from now on. The view's `options` has those in force.

        An option that an open Intervention, a pending payout or an unrolled contest depends
        on waits until that is over.

        For the GM. A change counts from now on, and everyone sees it in the story.
        """
        body = {"options": options}
        return self.act("set-options", body, **extras)

    def set_laws(self, *, text: str, **extras: Unpack[Extras]) -> shapes.EnemyGodsActionAnswer:
        """Write the pantheon's laws (EG-2).

        Replace the group's own laws for its pantheon. They are text, which no rule reads.

        For the GM.
        """
        body = {"text": text}
        return self.act("set-laws", body, **extras)

    def add_god(
        self,
        *,
        name: str,
        sphere: str,
        id: str | None = None,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Add a God (EG-2).

        Add a God to the pantheon. Its dice come with `start-session` or `give-session-dice`.

        For a player or the GM.

        - seat_id: Who holds it. By default, whoever adds it. Only the GM names another seat.
        """
        body = {"id": id, "name": name, "sphere": sphere, "seat_id": seat_id}
        return self.act("add-god", body, **extras)

    def add_hero(
        self,
        *,
        patron_id: str,
        name: str,
        id: str | None = None,
        hubris: int | None = None,
        flaw: str | None = None,
        devotion: Sequence[shapes.EnemyGodsNewDevotionInput] | None = None,
        advantages: Sequence[shapes.EnemyGodsNewAdvantageInput] | None = None,
        place_id: str | None = None,
        notes: str | None = None,
        counters: Sequence[shapes.EnemyGodsNewCounterInput] | None = None,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Add a Hero (EG-2).

        Add a Hero, at the start of a campaign or to replace one who has died or ascended.

        For a player or the GM.

        - id: Heroes and NPCs share one set of ids.
        - hubris: By default, the option `starting_hubris`.
        - notes: Every seat can read these, spectators too.
        - seat_id: Who holds it. By default, whoever adds it. Only the GM names another seat.
        """
        body = {
            "patron_id": patron_id,
            "id": id,
            "name": name,
            "hubris": hubris,
            "flaw": flaw,
            "devotion": devotion,
            "advantages": advantages,
            "place_id": place_id,
            "notes": notes,
            "counters": counters,
            "seat_id": seat_id,
        }
        return self.act("add-hero", body, **extras)

    def add_npc(
        self,
        *,
        name: str,
        id: str | None = None,
        hubris: int | None = None,
        flaw: str | None = None,
        devotion: Sequence[shapes.EnemyGodsNewDevotionInput] | None = None,
        advantages: Sequence[shapes.EnemyGodsNewAdvantageInput] | None = None,
        place_id: str | None = None,
        notes: str | None = None,
        counters: Sequence[shapes.EnemyGodsNewCounterInput] | None = None,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Add an NPC (EG-2).

        Add an NPC, whom other actions name by `hero_id`. It has no patron, and feeds no pool.

        For the GM.

        - id: Heroes and NPCs share one set of ids.
        - hubris: By default, the option `starting_hubris`.
        - notes: Every seat can read these, spectators too.
        - seat_id: Who holds it. By default, whoever adds it. Only the GM names another seat.
        """
        body = {
            "id": id,
            "name": name,
            "hubris": hubris,
            "flaw": flaw,
            "devotion": devotion,
            "advantages": advantages,
            "place_id": place_id,
            "notes": notes,
            "counters": counters,
            "seat_id": seat_id,
        }
        return self.act("add-npc", body, **extras)

    def write_notes(
        self,
        *,
        hero_id: str | None = None,
        god_id: str | None = None,
        place_id: str | None = None,
        notes: str | None = None,
        gm_notes: str | None = None,
        counters: Sequence[shapes.EnemyGodsNewCounterInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Write notes (EG-2).

        Replace the notes on a Hero, an NPC, a God or a place, or with no id those on the
        table.

        A seat writes on what it holds, and the GM on anything. What is left out stays.

        For a player or the GM.

        - notes: Every seat can read these, spectators too.
        - gm_notes: Only the GM can read these.
        - counters: Only with `hero_id`.
        """
        body = {
            "hero_id": hero_id,
            "god_id": god_id,
            "place_id": place_id,
            "notes": notes,
            "gm_notes": gm_notes,
            "counters": counters,
        }
        return self.act("write-notes", body, **extras)

    def rename_god(
        self,
        *,
        god_id: str,
        name: str,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Rename a God (EG-2).

        Change a God's name. Its seat can, and so can the GM.

        For a player or the GM.
        """
        body = {"god_id": god_id, "name": name}
        return self.act("rename-god", body, **extras)

    def rename_hero(
        self,
        *,
        hero_id: str,
        name: str,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Rename a Hero (EG-2).

        Change the name of a Hero or an NPC. Its seat can, and so can the GM.

        For a player or the GM.
        """
        body = {"hero_id": hero_id, "name": name}
        return self.act("rename-hero", body, **extras)

    def rename_place(
        self,
        *,
        place_id: str,
        name: str,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Rename a place (EG-2).

        Change a place's name.

        For the GM.
        """
        body = {"place_id": place_id, "name": name}
        return self.act("rename-place", body, **extras)

    def reassign(
        self,
        *,
        god_id: str | None = None,
        hero_id: str | None = None,
        seat_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Reassign a God or Hero (EG-2).

        Give a God, a Hero or one of each to another seat, or back to the GM.

        For the GM.

        - seat_id: Leave it out to give them to the GM.
        """
        body = {"god_id": god_id, "hero_id": hero_id, "seat_id": seat_id}
        return self.act("reassign", body, **extras)

    def add_place(
        self,
        *,
        name: str,
        id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Add a place (EG-2).

        Name a place, so that Heroes can go there and Gods can build there.

        For a player or the GM.
        """
        body = {"id": id, "name": name}
        return self.act("add-place", body, **extras)

    def move_hero(
        self,
        *,
        hero_id: str,
        place_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Move a Hero (EG-2).

        Move a Hero or NPC. Its seat can, and so can the GM. With no place, it leaves the map.

        For a player or the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "place_id": place_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("move-hero", body, **extras)

    def pick_part(self, *, part_id: str, **extras: Unpack[Extras]) -> shapes.EnemyGodsActionAnswer:
        """Pick a ready part (EG-2).

        Take a ready God and its Hero as your own, before or during play. A player has one
        part.

        For a player.

        - part_id: One of the view's `free_parts`.
        """
        body = {"part_id": part_id}
        return self.act("pick-part", body, **extras)

    def remove_hero(
        self,
        *,
        hero_id: str,
        reason: str | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Remove or retire a Hero (EG-2).

        Remove a Hero or an NPC, living or not. A player can retire their own, and the GM
        anyone.

        The Hero's Moments go too, so end the story first if they are to pay. A contest is
        called off, an ordeal ends with no Moment, and Shrines and the Gods' dice stay.

        For a player or the GM. The sheet goes, with its Devotion, curses and unpaid Moments.
        Shrines stay.

        - reason: Why. The log shows it.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {"hero_id": hero_id, "reason": reason, "faces": faces, "faces_wanted": faces_wanted}
        return self.act("remove-hero", body, **extras)

    def remove_god(
        self,
        *,
        god_id: str,
        heir_id: str | None = None,
        reason: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Remove a God (EG-2).

        Remove a God, with its dice, Shrines, curses, Inspiration, Flaw calls and all Devotion
        to it.

        Its Heroes pass to an heir, and each Moment that was its own passes to that Hero's
        patron.

        For the GM. Its dice, Shrines and curses go, with all Devotion to it. Its Heroes pass
        to an heir.

        - heir_id: The new patron of its Heroes, if it has any.
        - reason: Why. The log shows it.
        """
        body = {"god_id": god_id, "heir_id": heir_id, "reason": reason}
        return self.act("remove-god", body, **extras)

    def remove_place(
        self,
        *,
        place_id: str,
        reason: str | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Remove a place (EG-2).

        Remove a place and its Shrines, unrefunded. Heroes and Moments there are then off the
        map.

        For the GM. Its Shrines go with it, and whoever is there is then off the map.

        - reason: Why. The log shows it.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "place_id": place_id,
            "reason": reason,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("remove-place", body, **extras)

    def start_session(self, **extras: Unpack[Extras]) -> shapes.EnemyGodsActionAnswer:
        """Start a game session (EG-10).

        Start a game session. Each God's session dice become the Heroes' total Devotion to it.

        For the GM.
        """
        return self.act("start-session", {}, **extras)

    def give_session_dice(
        self,
        *,
        god_id: str,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Give a late God its dice (EG-10).

        Give a God who joined in mid-session the Heroes' total Devotion to it, as session
        dice.

        Add its Heroes first. It is for any God that Devotion has given no dice in this game
        session.

        For the GM.
        """
        body = {"god_id": god_id}
        return self.act("give-session-dice", body, **extras)

    def end_session(
        self,
        *,
        repartee_hero_ids: Sequence[str] | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """End the game session (EG-20).

        End the game session. Each living Hero gains Devotion points to give.

        For the GM. Waiting Inspiration, modifiers and unsprung Flaw calls lapse. The Gods and
        Heroes carry over to the next game session. It cannot be undone.

        - repartee_hero_ids: The Heroes who gain a Reserve point (EG-5).
        - session_number: If given, the action is refused unless this game session is open.
        """
        body = {"repartee_hero_ids": repartee_hero_ids, "session_number": session_number}
        return self.act("end-session", body, **extras)

    def roll(
        self,
        *,
        hero_id: str,
        tn: int | None = None,
        verbal: bool | None = None,
        secret: bool | None = None,
        text: str | None = None,
        base: Literal["devotion", "hubris", "number"] | None = None,
        devotion_god_id: str | None = None,
        base_dice: int | None = None,
        bonus_ids: Sequence[str] | None = None,
        bonus_dice: int | None = None,
        repartee_points: int | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Roll (EG-3).

        Roll for a Hero or an NPC that you hold.

        Name one base. Waiting Inspiration is added, and Wounds, poisons and curses are taken
        off.

        For a player or the GM.

        - tn: The successes needed.
        - verbal: A verbal exchange, which allows bonus and Reserve dice.
        - secret: Only you and the GM see it, until it is revealed.
        - text: What is being tried.
        - base: Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others.
        - devotion_god_id: The base is the Devotion to this God.
        - base_dice: The base is this number, which the GM named.
        - bonus_ids: The bonuses of Advantages and magic items that apply.
        - bonus_dice: What the GM gave for a verbal exchange.
        - repartee_points: Reserve points to spend on a verbal exchange.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "tn": tn,
            "verbal": verbal,
            "secret": secret,
            "text": text,
            "base": base,
            "devotion_god_id": devotion_god_id,
            "base_dice": base_dice,
            "bonus_ids": bonus_ids,
            "bonus_dice": bonus_dice,
            "repartee_points": repartee_points,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("roll", body, **extras)

    def start_contest(
        self,
        *,
        hero_id: str,
        opponent_id: str,
        id: str | None = None,
        kind: Literal["knockout", "physical", "verbal"] | None = None,
        round_by_round: bool | None = None,
        pool: shapes.EnemyGodsPoolChoiceInput | None = None,
        opponent_pool: shapes.EnemyGodsPoolChoiceInput | None = None,
        text: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Start a contest (EG-4).

        Challenge a Hero or an NPC. The challenger's seat can, and so can the GM.

        Each side's own seat commits its pool, here or with `commit-pool`. The dice are rolled
        as soon as both have.

        For a player or the GM.

        - hero_id: The challenger.
        - kind: In a `knockout` the challenger sneaks up, and a win knocks the opponent out.
          The default is `physical`.
        - round_by_round: Stop after each round, so that Gods can inspire.
        - text: What is at stake.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "id": id,
            "hero_id": hero_id,
            "opponent_id": opponent_id,
            "kind": kind,
            "round_by_round": round_by_round,
            "pool": pool,
            "opponent_pool": opponent_pool,
            "text": text,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("start-contest", body, **extras)

    def commit_pool(
        self,
        *,
        hero_id: str,
        contest_id: str | None = None,
        instance_id: str | None = None,
        base: Literal["devotion", "hubris", "number"] | None = None,
        devotion_god_id: str | None = None,
        base_dice: int | None = None,
        bonus_ids: Sequence[str] | None = None,
        bonus_dice: int | None = None,
        repartee_points: int | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Commit a pool to a contest (EG-4).

        Commit your side's pool to its contest. The second commitment rolls the dice.

        The GM can commit for a seat that is away.

        For a player or the GM.

        - contest_id: If given, the action is refused unless this is the one that is open.
        - instance_id: If given, the action is refused unless this is the one that is open.
        - base: Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others.
        - devotion_god_id: The base is the Devotion to this God.
        - base_dice: The base is this number, which the GM named.
        - bonus_ids: The bonuses of Advantages and magic items that apply.
        - bonus_dice: What the GM gave for a verbal exchange.
        - repartee_points: Reserve points to spend on a verbal exchange.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "contest_id": contest_id,
            "instance_id": instance_id,
            "base": base,
            "devotion_god_id": devotion_god_id,
            "base_dice": base_dice,
            "bonus_ids": bonus_ids,
            "bonus_dice": bonus_dice,
            "repartee_points": repartee_points,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("commit-pool", body, **extras)

    def roll_contest_round(
        self,
        *,
        contest_id: str,
        to_the_end: bool | None = None,
        instance_id: str | None = None,
        round: int | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Roll the next round (EG-4).

        Roll the next round of a contest, with any new Inspiration. Either side can, or the
        GM.

        For a player or the GM.

        - to_the_end: Roll every round that is left.
        - instance_id: If given, the action is refused unless this is the one that is open.
        - round: If given, the action is refused unless this is the next round.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "contest_id": contest_id,
            "to_the_end": to_the_end,
            "instance_id": instance_id,
            "round": round,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("roll-contest-round", body, **extras)

    def call_off_contest(
        self,
        *,
        contest_id: str,
        instance_id: str | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Call off a contest (EG-4).

        End a contest with no winner. The challenger can until it is rolled, and the GM
        always.

        For a player or the GM.

        - instance_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "contest_id": contest_id,
            "instance_id": instance_id,
            "session_number": session_number,
        }
        return self.act("call-off-contest", body, **extras)

    def wake(
        self,
        *,
        hero_id: str,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Wake someone (EG-9).

        Wake a Hero or an NPC who was knocked out.

        For the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"hero_id": hero_id, "session_number": session_number}
        return self.act("wake", body, **extras)

    def inspire(
        self,
        *,
        god_id: str,
        hero_id: str,
        spend: int,
        in_sphere: bool,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Inspire a Hero (EG-11).

        Add dice to your Hero's next roll.

        A unit costs the option `inspiration_cost`. It gives the Hero's Devotion in dice
        inside your sphere, and one die outside it.

        For a player or the GM.

        - spend: The Divinity Dice to spend.
        - in_sphere: The God's own word on whether this is within its sphere.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "god_id": god_id,
            "hero_id": hero_id,
            "spend": spend,
            "in_sphere": in_sphere,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("inspire", body, **extras)

    def intervene(
        self,
        *,
        size: Literal["major", "small", "vast"],
        god_id: str,
        spend: int,
        in_sphere: bool,
        hero_id: str | None = None,
        place_id: str | None = None,
        heal_wound_ids: Sequence[str] | None = None,
        cure_poison_ids: Sequence[str] | None = None,
        put_out_fire_ids: Sequence[str] | None = None,
        move_to_place_id: str | None = None,
        text: str | None = None,
        deadline_seconds: int | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Work an Intervention (EG-12).

        Work a miracle. Other Gods may then answer; if none can, it is rolled at once.

        On a success it can heal Wounds, cure poisons, put out fires and move its target.
        Anything else is text. It never kills a Hero: see `kill`.

        For a player or the GM.

        - spend: The Divinity Dice to spend.
        - in_sphere: The God's own word on whether this is within its sphere.
        - hero_id: Its target, whose Devotion multiplies the dice.
        - place_id: Where it is worked, if it has no target or its target is off the map.
        - text: What the God does.
        - deadline_seconds: Close by itself this many seconds from now.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "size": size,
            "hero_id": hero_id,
            "place_id": place_id,
            "heal_wound_ids": heal_wound_ids,
            "cure_poison_ids": cure_poison_ids,
            "put_out_fire_ids": put_out_fire_ids,
            "move_to_place_id": move_to_place_id,
            "god_id": god_id,
            "spend": spend,
            "in_sphere": in_sphere,
            "text": text,
            "deadline_seconds": deadline_seconds,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("intervene", body, **extras)

    def answer_intervention(
        self,
        *,
        god_id: str,
        stance: Literal["help", "hinder"],
        spend: int,
        intervention_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Help or hinder (EG-12).

        Add a die to the open Intervention or killing, or remove one. Each God answers once.

        The option `answer_dice` can allow more. The view's `intervention.can_answer` has the
        prices. The last answer rolls the dice.

        For a player or the GM.

        - spend: The Divinity Dice to spend.
        - intervention_id: If given, the action is refused unless this is the one that is
          open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "god_id": god_id,
            "stance": stance,
            "spend": spend,
            "intervention_id": intervention_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("answer-intervention", body, **extras)

    def pass_intervention(
        self,
        *,
        god_id: str,
        intervention_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Pass (EG-12).

        Give no answer to the open Intervention or killing. The last pass rolls the dice.

        For a player or the GM.

        - intervention_id: If given, the action is refused unless this is the one that is
          open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "god_id": god_id,
            "intervention_id": intervention_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("pass-intervention", body, **extras)

    def close_intervention(
        self,
        *,
        intervention_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Close the window and roll (EG-12).

        Stop waiting for answers, and roll the open Intervention or killing.

        For the GM.

        - intervention_id: If given, the action is refused unless this is the one that is
          open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "intervention_id": intervention_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("close-intervention", body, **extras)

    def mark_moment(
        self,
        *,
        roll_id: str,
        note: str | None = None,
        place_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Mark a Defining Moment (EG-13).

        Mark a Hero's roll as a Defining Moment, worth the pips on its even dice.

        Any of a Hero's latest 50 unmarked rolls will do, though only the last few are
        offered: `markable-rolls` lists them all. Marking a secret roll reveals it.

        For the GM.

        - place_id: By default, where the roll was made.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "roll_id": roll_id,
            "note": note,
            "place_id": place_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("mark-moment", body, **extras)

    def end_story(
        self,
        *,
        story_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """End the story (EG-14).

        End the story, during a game session or between two.

        A worker then rolls each Moment's value in dice, and its patron earns one Divinity Die
        per success. Follow it at `payouts/{payout_id}`. A payout with no Moments is `paid` at
        once.

        For the GM. Its Defining Moments are then rolled and paid. It cannot be undone.

        - story_number: If given, the action is refused unless it is `stories_ended` plus 1.
        """
        body = {"story_number": story_number}
        return self.act("end-story", body, **extras)

    def build_shrine(
        self,
        *,
        god_id: str,
        place_id: str,
        id: str | None = None,
        moment_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Build a Shrine (EG-15).

        Build a Shrine where your Hero had a Defining Moment. Each Moment allows one.

        For a player or the GM.

        - moment_id: By default, the oldest there with no Shrine.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "id": id,
            "god_id": god_id,
            "place_id": place_id,
            "moment_id": moment_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("build-shrine", body, **extras)

    def build_temple(
        self,
        *,
        shrine_id: str,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Build a Temple (EG-16).

        Replace one of your Shrines with a Temple, at a table that has the option `temples`.

        For a player or the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "shrine_id": shrine_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("build-temple", body, **extras)

    def smite(
        self,
        *,
        god_id: str,
        hero_id: str,
        spend: int,
        doom: str,
        id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Smite a Hero (EG-17).

        Smite any Hero or NPC. More successes than their Hubris lay a curse of that strength.

        For a player or the GM.

        - spend: The Divinity Dice to spend.
        - doom: What the curse means.
        - id: For the curse, if one is laid.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "id": id,
            "god_id": god_id,
            "hero_id": hero_id,
            "spend": spend,
            "doom": doom,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("smite", body, **extras)

    def lift_curse(
        self,
        *,
        god_id: str,
        curse_id: str,
        spend: int,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Lift a curse (EG-17).

        Try to lift another God's curse, by rolling as many successes as its strength.

        For a player or the GM.

        - spend: The Divinity Dice to spend.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "god_id": god_id,
            "curse_id": curse_id,
            "spend": spend,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("lift-curse", body, **extras)

    def atone(
        self,
        *,
        curse_id: str,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Atone for a curse (EG-17).

        Give up Hubris equal to half a curse's strength, rounded up, and the curse must go.

        For a player or the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"curse_id": curse_id, "session_number": session_number}
        return self.act("atone", body, **extras)

    def forgive(
        self,
        *,
        curse_id: str,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Forgive a curse (EG-17).

        Take back a curse that your God laid. It costs nothing.

        For a player or the GM. The curse goes, and the dice that laid it stay spent.

        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"curse_id": curse_id, "session_number": session_number}
        return self.act("forgive", body, **extras)

    def kill(
        self,
        *,
        hero_id: str,
        god_id: str,
        spend: int,
        in_sphere: bool,
        text: str | None = None,
        deadline_seconds: int | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Try to kill a Hero (EG-18).

        Try to kill another God's Hero, while that Hero is unprotected.

        It costs the option `killing_cost` on top of `spend`, and is answered and rolled like
        an Intervention. If it fails, the victim's patron earns `spend`, and what helpers
        spent. If the victim is protected by the time of the roll, it is called off and
        repaid.

        For a player or the GM. If it fails, the victim's patron gains from what was spent on
        the roll.

        - spend: The Divinity Dice to spend.
        - in_sphere: The God's own word on whether this is within its sphere.
        - text: What the God does.
        - deadline_seconds: Close by itself this many seconds from now.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "god_id": god_id,
            "spend": spend,
            "in_sphere": in_sphere,
            "text": text,
            "deadline_seconds": deadline_seconds,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("kill", body, **extras)

    def record_death(
        self,
        *,
        hero_id: str,
        reason: str,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Record a death (EG-18).

        Record the death of an NPC, or of a Hero who is unprotected.

        For the GM. They leave play, and any contest that they are in. Their Moments still
        pay.

        - reason: A fall, a poison, a fight.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {"hero_id": hero_id, "reason": reason, "faces": faces, "faces_wanted": faces_wanted}
        return self.act("record-death", body, **extras)

    def remove_npc(self, *, hero_id: str, **extras: Unpack[Extras]) -> shapes.EnemyGodsActionAnswer:
        """Remove an NPC (EG-2).

        Put away the sheet of an NPC, living or dead, whom the story no longer needs.

        For the GM. The NPC leaves the table.
        """
        body = {"hero_id": hero_id}
        return self.act("remove-npc", body, **extras)

    def call_flaw(
        self,
        *,
        god_id: str,
        hero_id: str,
        id: str | None = None,
        secret: bool | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Call a Flaw (EG-19).

        Call the Flaw of another God's Hero, to spring when you like.

        Only at the very start of a game session: before a roll, other spending, a hazard,
        travel or passing time.

        For a player or the GM. A call that is not sprung in this game session lapses, with no
        refund.

        - id: Everyone sees it, so let it not name a secret target.
        - secret: Only you and the GM know the target, until it springs.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "id": id,
            "god_id": god_id,
            "hero_id": hero_id,
            "secret": secret,
            "session_number": session_number,
        }
        return self.act("call-flaw", body, **extras)

    def spring_flaw(
        self,
        *,
        call_id: str,
        text: str | None = None,
        instance_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Spring a Flaw (EG-19).

        Spring a Flaw that your God called. It is active until the GM ends the ordeal.

        For a player or the GM. Until the ordeal ends, the Hero can be killed and their patron
        can spend nothing.

        - instance_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "call_id": call_id,
            "text": text,
            "instance_id": instance_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("spring-flaw", body, **extras)

    def end_ordeal(
        self,
        *,
        hero_id: str,
        roll_id: str | None = None,
        note: str | None = None,
        ordeal_id: str | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """End an ordeal (EG-19).

        Say that a Hero has survived the Flaw, which is a Defining Moment.

        If the Hero rolled in the ordeal, and each such roll is a Moment already, it adds no
        other.

        For the GM.

        - roll_id: The unmarked roll from the ordeal that gives the value. By default, the
          last.
        - ordeal_id: If given, the action is refused unless this is the one that is open.
        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "roll_id": roll_id,
            "note": note,
            "ordeal_id": ordeal_id,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("end-ordeal", body, **extras)

    def give_devotion(
        self,
        *,
        hero_id: str,
        god_id: str,
        points: int,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Give Devotion (EG-20).

        Give Devotion points to a God. Its pool shows them from the next game session on.

        For a player or the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "hero_id": hero_id,
            "god_id": god_id,
            "points": points,
            "session_number": session_number,
        }
        return self.act("give-devotion", body, **extras)

    def name_sphere(
        self,
        *,
        god_id: str,
        sphere: str,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Name a new God's sphere (EG-21).

        Name the sphere of a Hero who has become a God. Play goes on in the meantime.

        For a player or the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"god_id": god_id, "sphere": sphere, "session_number": session_number}
        return self.act("name-sphere", body, **extras)

    def wound(
        self,
        *,
        hero_id: str,
        reason: str,
        count: int | None = None,
        penalty: int | None = None,
        id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Give Wounds (EG-23).

        Record Wounds, from a contest or from a fall that the GM simply judges.

        For the GM.

        - reason: It becomes the name of each Wound.
        - penalty: Dice for each. By default, `wound_penalty`.
        - id: For the first of the Wounds. Unique on its sheet.
        """
        body = {"hero_id": hero_id, "reason": reason, "count": count, "penalty": penalty, "id": id}
        return self.act("wound", body, **extras)

    def heal(
        self,
        *,
        hero_id: str,
        wound_ids: Sequence[str],
        reason: str,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Heal Wounds (EG-23).

        Heal the named Wounds.

        For the GM.

        - reason: Why. The log shows it.
        """
        body = {"hero_id": hero_id, "wound_ids": wound_ids, "reason": reason}
        return self.act("heal", body, **extras)

    def fall(
        self,
        *,
        hero_id: str,
        feet: int,
        modifier: shapes.EnemyGodsModifierInput | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Roll a fall (EG-6).

        Roll a fall: one die for each full ten feet, and a Wound for each success.

        For the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "feet": feet,
            "modifier": modifier,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("fall", body, **extras)

    def ignite(
        self,
        *,
        hero_id: str,
        item: str,
        id: str | None = None,
        size: Literal["large", "small"] | None = None,
        dice: int | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Set an item on fire (EG-7).

        Set one item on fire. Nothing is rolled until the GM calls a round with `burn`.

        For the GM.

        - size: Small, unless given.
        - dice: For a fire of another size.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "hero_id": hero_id,
            "id": id,
            "item": item,
            "size": size,
            "dice": dice,
            "session_number": session_number,
        }
        return self.act("ignite", body, **extras)

    def burn(
        self,
        *,
        hero_id: str,
        modifier: shapes.EnemyGodsModifierInput | None = None,
        session_number: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Roll a round of fire (EG-7).

        Call a round of fire: one roll for each of a Hero's burning items.

        For the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "modifier": modifier,
            "session_number": session_number,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("burn", body, **extras)

    def put_out_fire(
        self,
        *,
        hero_id: str,
        fire_ids: Sequence[str] | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Put out a fire (EG-7).

        Put out some of a Hero's burning items, or all at once.

        For the GM.

        - fire_ids: With none named, all are put out.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"hero_id": hero_id, "fire_ids": fire_ids, "session_number": session_number}
        return self.act("put-out-fire", body, **extras)

    def poison(
        self,
        *,
        hero_id: str,
        amount: int,
        unit: Literal[
            "days",
            "hours",
            "minutes",
            "months",
            "seconds",
            "weeks",
            "second",
            "minute",
            "hour",
            "day",
            "week",
            "month",
        ],
        id: str | None = None,
        name: str | None = None,
        segments: int | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Poison someone (EG-8).

        Poison a Hero or an NPC. Each segment of the time to its deadline costs a die.

        For the GM.

        - amount: The time to its deadline, in the unit.
        - unit: A month is 30 days.
        - segments: At most one a second. By default, one a day for weeks or months, and else
          4.
        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {
            "hero_id": hero_id,
            "id": id,
            "name": name,
            "amount": amount,
            "unit": unit,
            "segments": segments,
            "session_number": session_number,
        }
        return self.act("poison", body, **extras)

    def advance_time(
        self,
        *,
        amount: int,
        unit: Literal[
            "days",
            "hours",
            "minutes",
            "months",
            "seconds",
            "weeks",
            "second",
            "minute",
            "hour",
            "day",
            "week",
            "month",
        ],
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Advance story time (EG-8).

        Move story time on. Poisons worsen, and one that reaches its deadline kills an NPC.

        For the GM.

        - amount: How many of the unit.
        - unit: A month is 30 days.
        """
        body = {"amount": amount, "unit": unit}
        return self.act("advance-time", body, **extras)

    def cure_poison(
        self,
        *,
        hero_id: str,
        poison_id: str,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Cure a poison (EG-8).

        Cure one poison.

        For the GM.

        - session_number: Refuse with 409 unless this game session is the one in play.
        """
        body = {"hero_id": hero_id, "poison_id": poison_id, "session_number": session_number}
        return self.act("cure-poison", body, **extras)

    def give_advantage(
        self,
        *,
        hero_id: str,
        name: str,
        god_id: str | None = None,
        reason: str | None = None,
        id: str | None = None,
        effect: str | None = None,
        magic_item: bool | None = None,
        bonuses: Sequence[shapes.EnemyGodsNewBonusInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Give an Advantage or item (EG-22).

        Give a Hero or NPC an Advantage or a magic item. The GM can, and so can a God's seat.

        A roll names the bonuses that apply.

        For a player or the GM.

        - god_id: The God whose gift it is. For a player, by default their first that may.
        - reason: Why. The log shows it.
        - effect: Description only.
        """
        body = {
            "hero_id": hero_id,
            "god_id": god_id,
            "reason": reason,
            "id": id,
            "name": name,
            "effect": effect,
            "magic_item": magic_item,
            "bonuses": bonuses,
        }
        return self.act("give-advantage", body, **extras)

    def correct_advantage(
        self,
        *,
        hero_id: str,
        advantage_id: str,
        name: str | None = None,
        effect: str | None = None,
        magic_item: bool | None = None,
        bonuses: Sequence[shapes.EnemyGodsNewBonusInput] | None = None,
        reason: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Correct an Advantage or item (EG-22).

        Rename or rewrite an Advantage or a magic item. What is left out stays.

        For the GM.

        - effect: Description only.
        - bonuses: All of them, in place of those it has.
        - reason: Why. The log shows it.
        """
        body = {
            "hero_id": hero_id,
            "advantage_id": advantage_id,
            "name": name,
            "effect": effect,
            "magic_item": magic_item,
            "bonuses": bonuses,
            "reason": reason,
        }
        return self.act("correct-advantage", body, **extras)

    def remove_advantage(
        self,
        *,
        hero_id: str,
        advantage_id: str,
        reason: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Remove an Advantage or item (EG-22).

        Take an Advantage or a magic item off a sheet.

        For the GM. It leaves the sheet, with its bonuses.

        - reason: Why. The log shows it.
        """
        body = {"hero_id": hero_id, "advantage_id": advantage_id, "reason": reason}
        return self.act("remove-advantage", body, **extras)

    def correct_hero(
        self,
        *,
        hero_id: str,
        reason: str,
        name: str | None = None,
        patron_id: str | None = None,
        hubris: int | None = None,
        flaw: str | None = None,
        devotion: Sequence[shapes.EnemyGodsNewDevotionInput] | None = None,
        devotion_points: int | None = None,
        repartee: int | None = None,
        knocked_out: bool | None = None,
        notes: str | None = None,
        counters: Sequence[shapes.EnemyGodsNewCounterInput] | None = None,
        inspiration: Sequence[shapes.EnemyGodsNewInspirationInput] | None = None,
        revive: bool | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Correct a sheet (EG-23).

        Set values on the sheet of a Hero or an NPC. What is left out stays.

        This is how Hubris rises. Wounds, Advantages, curses and Moments have actions of their
        own.

        For the GM.

        - reason: Why. The log shows it.
        - patron_id: An NPC who gains a patron becomes a Hero.
        - devotion: Ranks to set. Those toward other Gods stay.
        - notes: Every seat can read these, spectators too.
        - inspiration: All that is to wait for the next roll, in place of what does. No pool
          changes.
        - revive: Bring someone who is dead back into play.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "name": name,
            "patron_id": patron_id,
            "hubris": hubris,
            "flaw": flaw,
            "devotion": devotion,
            "devotion_points": devotion_points,
            "repartee": repartee,
            "knocked_out": knocked_out,
            "notes": notes,
            "counters": counters,
            "inspiration": inspiration,
            "revive": revive,
            "reason": reason,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("correct-hero", body, **extras)

    def correct_god(
        self,
        *,
        god_id: str,
        reason: str,
        name: str | None = None,
        sphere: str | None = None,
        session_dice: int | None = None,
        earned_dice: int | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Correct a God (EG-23).

        Set a God's name, sphere or dice. What is left out stays.

        For the GM.

        - reason: Why. The log shows it.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "god_id": god_id,
            "name": name,
            "sphere": sphere,
            "session_dice": session_dice,
            "earned_dice": earned_dice,
            "reason": reason,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("correct-god", body, **extras)

    def lay_curse(
        self,
        *,
        hero_id: str,
        god_id: str,
        strength: int,
        doom: str,
        reason: str,
        id: str | None = None,
        penalty: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Lay a curse (EG-23).

        Lay a curse in any God's name, with no roll and at no cost. It ends as any other does.

        For the GM.

        - god_id: The God whose curse it is, who can forgive it.
        - strength: The successes needed to lift it.
        - doom: What the curse means.
        - reason: Why. The log shows it.
        - penalty: The dice that it takes from every roll.
        """
        body = {
            "id": id,
            "hero_id": hero_id,
            "god_id": god_id,
            "strength": strength,
            "doom": doom,
            "penalty": penalty,
            "reason": reason,
        }
        return self.act("lay-curse", body, **extras)

    def correct_curse(
        self,
        *,
        curse_id: str,
        reason: str,
        penalty: int | None = None,
        strength: int | None = None,
        doom: str | None = None,
        strike_out: bool | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Correct a curse (EG-23).

        Give a curse a penalty in dice or another strength, rewrite its Doom, or strike it
        out.

        For the GM.

        - reason: Why. The log shows it.
        - penalty: The dice that it takes from every roll.
        - strength: The price of atoning follows it.
        - doom: What the curse means.
        """
        body = {
            "curse_id": curse_id,
            "penalty": penalty,
            "strength": strength,
            "doom": doom,
            "strike_out": strike_out,
            "reason": reason,
        }
        return self.act("correct-curse", body, **extras)

    def add_moment(
        self,
        *,
        hero_id: str,
        value: int,
        reason: str,
        note: str | None = None,
        place_id: str | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Write in a Moment (EG-23).

        Write in a Defining Moment that has no roll here, such as one from a campaign on
        paper.

        It counts toward Apotheosis, allows a Shrine, and pays when the story ends. Give one
        that has paid already a value of 0.

        For the GM.

        - value: The dice that it rolls in its payout.
        - reason: Why. The log shows it.
        - place_id: Where it happened, if that is on the map.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "hero_id": hero_id,
            "value": value,
            "note": note,
            "place_id": place_id,
            "reason": reason,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("add-moment", body, **extras)

    def correct_moment(
        self,
        *,
        moment_id: str,
        reason: str,
        note: str | None = None,
        place_id: str | None = None,
        value: int | None = None,
        strike_out: bool | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Correct a Moment (EG-23).

        Correct a Defining Moment's note, place or value, or strike it out.

        Its value is fixed once its story has ended, and its place once it has a Shrine. After
        either, it cannot be struck out. Any Moment can be named, though only the latest are
        offered.

        For the GM.

        - reason: Why. The log shows it.
        """
        body = {
            "moment_id": moment_id,
            "note": note,
            "place_id": place_id,
            "value": value,
            "strike_out": strike_out,
            "reason": reason,
        }
        return self.act("correct-moment", body, **extras)

    def correct_shrine(
        self,
        *,
        shrine_id: str,
        reason: str,
        name: str | None = None,
        god_id: str | None = None,
        place_id: str | None = None,
        temple: bool | None = None,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Correct a Shrine (EG-23).

        Name a Shrine, move it, give it to another God, or make it a Temple or a Shrine again.

        No dice are paid or refunded. What is left out stays.

        For the GM. Its unspent dice leave the pool if it changes God, or no Hero is at its
        new place.

        - reason: Why. The log shows it.
        - god_id: Its new God.
        - place_id: Its new place.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "shrine_id": shrine_id,
            "name": name,
            "god_id": god_id,
            "place_id": place_id,
            "temple": temple,
            "reason": reason,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("correct-shrine", body, **extras)

    def remove_shrine(
        self,
        *,
        shrine_id: str,
        reason: str,
        faces: Sequence[int] | None = None,
        faces_wanted: Sequence[shapes.FacesWantedInput] | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Remove a Shrine (EG-23).

        Remove a Shrine or a Temple. No dice are refunded, and its Moment allows another.

        For the GM. Its unspent dice go with it, and its Moment allows another Shrine.

        - reason: Why. The log shows it.
        - faces: At an `entered` table: the faces rolled.
        - faces_wanted: As a refusal gave it. If the rolls have changed since, they are asked
          for again.
        """
        body = {
            "shrine_id": shrine_id,
            "reason": reason,
            "faces": faces,
            "faces_wanted": faces_wanted,
        }
        return self.act("remove-shrine", body, **extras)

    def set_modifier(
        self,
        *,
        dice: int,
        reason: str,
        hero_id: str | None = None,
        god_id: str | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
        """Modify a roll (EG-23).

        Add dice to a Hero's or a God's next roll, or take some away. `dice` of 0 takes it
        back.

        For a Hero or an NPC, that is a roll or a contest round. For a God, it is its open
        Intervention or killing, or else its next one, Smiting or lifting. It replaces any
        earlier modifier, and lapses with the game session. `fall` and `burn` take a
        `modifier` of their own.

        For the GM.

        - dice: Negative to take dice away.
        - reason: Why. The roll's pool shows it.
        - hero_id: Give this or `god_id`.
        """
        body = {"hero_id": hero_id, "god_id": god_id, "dice": dice, "reason": reason}
        return self.act("set-modifier", body, **extras)

    def say(
        self,
        *,
        text: str,
        as_id: str | None = None,
        to_seat_ids: Sequence[str] | None = None,
        session_number: int | None = None,
        **extras: Unpack[Extras],
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
        """Rename a seat.

        Change the name that a seat goes by.

        For someone with a seat.

        - seat_id: Your own by default. Only the host names another.
        """
        body = {"name": name, "seat_id": seat_id}
        return self.act("rename-seat", body, **extras)

    def leave(self, **extras: Unpack[Extras]) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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

    def new_join_code(self, **extras: Unpack[Extras]) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
        """Mark as away or back.

        Mark a seat as away, or as back. No vote, window, roll-off or draw waits for one that
        is away. It keeps what it holds, and comes back as soon as it takes any other action.

        For a player or the GM.

        - seat_id: Your own by default. Only the host or the GM names another.
        """
        body = {"away": away, "seat_id": seat_id}
        return self.act("set-away", body, **extras)

    def rename_table(self, *, name: str, **extras: Unpack[Extras]) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
    ) -> shapes.EnemyGodsActionAnswer:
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
