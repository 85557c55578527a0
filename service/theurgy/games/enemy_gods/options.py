"""Every cost, target and threshold, with the game's own value as its default."""

from typing import Annotated

from theurgy.core.records import about, asked, within
from theurgy.games.contract import Options

Amount = Annotated[int, within(0, 1_000)]
Positive = Annotated[int, within(1, 1_000)]


class HouseRules(Options):
    """The table's costs, targets and thresholds. Costs are in Divinity Dice."""

    starting_hubris: Annotated[
        Amount, about("EG-2: Hubris, where a sheet gives none."), asked("Starting Hubris")
    ] = 2
    wound_penalty: Annotated[
        Amount, about("EG-3: the dice that a Wound costs."), asked("Dice that a Wound costs")
    ] = 1

    repartee: Annotated[
        bool,
        about("EG-5: play with bonus dice and the Repartee Reserve."),
        asked("Play with bonus dice and the Repartee Reserve"),
    ] = True
    most_bonus_dice: Annotated[
        Amount,
        about("EG-5: the most for one verbal exchange."),
        asked("Most bonus dice for one exchange"),
    ] = 3
    repartee_award: Annotated[
        Positive, about("EG-5: Reserve points in one award."), asked("Reserve points in one award")
    ] = 1
    dice_per_repartee_point: Annotated[
        Positive, about("EG-5: what a Reserve point buys."), asked("Dice for each Reserve point")
    ] = 1

    feet_per_falling_die: Annotated[
        Positive, about("EG-6: the height that adds a die."), asked("Feet of a fall for each die")
    ] = 10
    small_fire_dice: Annotated[
        Positive, about("EG-7: dice for an item in a small fire."), asked("Dice for a small fire")
    ] = 3
    large_fire_dice: Annotated[
        Positive, about("EG-7: dice for an item in a large fire."), asked("Dice for a large fire")
    ] = 5
    wounds_per_success: Annotated[
        int,
        within(0, 10),
        about("EG-6, EG-7: Wounds for each success of a fall or a fire."),
        asked("Wounds for each success of a fall or a fire"),
    ] = 1
    poison_segments: Annotated[
        Positive, about("EG-8: segments, where the GM names none."), asked("Segments of a poison")
    ] = 4
    poison_segments_per_day: Annotated[
        Amount,
        about("EG-8: the same for weeks or months, by the day. 0 is `poison_segments`."),
        asked(
            "Segments a day of a slow poison", "For weeks or months. With 0, it is like any other."
        ),
    ] = 1
    poison_penalty: Annotated[
        Amount,
        about("EG-8: the dice that each segment costs."),
        asked("Dice that each segment of a poison costs"),
    ] = 1

    dice_per_devotion: Annotated[
        Amount,
        about("EG-10: session dice for a rank of Devotion."),
        asked("Session dice for each rank of Devotion"),
    ] = 1
    keep_earned_dice: Annotated[
        bool,
        about("EG-10: earned dice carry over when a game session starts."),
        asked("Gods keep earned dice between game sessions"),
    ] = True
    any_god_inspires: Annotated[
        bool,
        about("EG-11: Gods besides the patron may inspire."),
        asked("Any God may inspire, not just the patron"),
    ] = False
    inspiration_cost: Annotated[
        Positive, about("EG-11: a unit of Inspiration."), asked("Cost of Inspiration")
    ] = 1
    least_devotion_multiplier: Annotated[
        Amount,
        about("EG-11: wherever Devotion multiplies, a lower rank counts as this."),
        asked("Least that Devotion counts as", "Wherever it multiplies a God's dice."),
    ] = 0
    out_of_sphere_inspiration: Annotated[
        Positive,
        about("EG-11: dice of Inspiration for each unit outside the sphere."),
        asked("Dice that Inspiration gives out of sphere"),
    ] = 1

    small_tn: Annotated[
        Positive, about("EG-12: the TN of a Small miracle."), asked("TN of a Small miracle")
    ] = 5
    major_tn: Annotated[
        Positive, about("EG-12: the TN of a Major miracle."), asked("TN of a Major miracle")
    ] = 7
    vast_tn: Annotated[
        Positive, about("EG-12: the TN of a Vast miracle."), asked("TN of a Vast miracle")
    ] = 10
    in_sphere_cost: Annotated[
        Positive,
        about("EG-12: a unit inside the God's sphere."),
        asked("Cost of a miracle's dice in sphere"),
    ] = 1
    out_of_sphere_cost: Annotated[
        Positive,
        about("EG-12: a unit outside it."),
        asked("Cost of a miracle's dice out of sphere"),
    ] = 2
    untargeted_dice: Annotated[
        Positive,
        about("EG-12: dice for a unit with no target."),
        asked("Dice that this buys with no target"),
    ] = 1
    stronger_help_cost: Annotated[
        Positive,
        about("EG-12: a larger pool adds a die."),
        asked("Cost for a stronger God to help"),
    ] = 1
    stronger_hinder_cost: Annotated[
        Positive,
        about("EG-12: a larger pool removes a die."),
        asked("Cost for a stronger God to hinder"),
    ] = 1
    weaker_help_cost: Annotated[
        Positive,
        about("EG-12: any other pool adds a die."),
        asked("Cost for any other God to help"),
    ] = 1
    weaker_hinder_cost: Annotated[
        Positive,
        about("EG-12: any other pool removes a die."),
        asked("Cost for any other God to hinder"),
    ] = 2
    answer_dice: Annotated[
        Amount,
        about("EG-12: the most dice that one answer adds or removes. 0 is no cap."),
        asked("Most dice that one answer moves", "With 0, there is no limit."),
    ] = 1

    dice_per_payout_success: Annotated[
        Positive,
        about("EG-14: the Divinity Dice that each success of a payout earns."),
        asked("Divinity Dice for each success of a payout"),
    ] = 1
    shrine_cost: Annotated[
        Amount, about("EG-15: building a Shrine."), asked("Cost of a Shrine")
    ] = 3
    shrine_yield: Annotated[
        Amount,
        about("EG-15: a Shrine's dice in a game session."),
        asked("A Shrine's dice in each game session"),
    ] = 1
    temples: Annotated[
        bool, about("EG-16: Shrines may be raised to Temples."), asked("Play with Temples")
    ] = False
    temple_cost: Annotated[
        Amount, about("EG-16: raising a Shrine to a Temple."), asked("Cost of a Temple")
    ] = 6
    temple_yield: Annotated[
        Amount,
        about("EG-16: a Temple's dice in a game session."),
        asked("A Temple's dice in each game session"),
    ] = 2

    smiting_cost: Annotated[
        Positive,
        about("EG-17: a unit of Smiting, or of lifting."),
        asked("Cost of smiting, or of lifting a curse"),
    ] = 1
    smiting_margin: Annotated[
        Amount,
        about("EG-17: the successes above Hubris that a curse needs. It always needs one."),
        asked("Successes above Hubris that lay a curse"),
    ] = 1
    atonement_percent: Annotated[
        Amount,
        about("EG-17: the Hubris that buys off a curse, as a share of its strength."),
        asked("Hubris to atone, as a percentage of the curse"),
    ] = 50
    protecting_dice: Annotated[
        Positive,
        about("EG-18: the least pool with which a patron protects its Hero."),
        asked("Divinity Dice that protect a God's Hero"),
    ] = 1
    killing_cost: Annotated[
        Amount,
        about("EG-18: a killing, on top of its roll."),
        asked("Cost of a killing, on top of its roll"),
    ] = 5
    killing_tn: Annotated[
        Positive, about("EG-18: the TN of a killing."), asked("TN of a killing")
    ] = 5
    failed_killing_percent: Annotated[
        Amount,
        about("EG-18: the patron's share of a failed killing's spend, rounded down."),
        asked("Patron's percentage of a failed killing's dice"),
    ] = 100
    flaw_cost: Annotated[
        Amount, about("EG-19: calling a Flaw."), asked("Cost of calling a Flaw")
    ] = 5

    devotion_points: Annotated[
        Amount,
        about("EG-20: points after each game session."),
        asked("Devotion points after each game session"),
    ] = 2
    apotheosis_moments: Annotated[
        Positive,
        about("EG-21: the Moments that make a God."),
        asked("Defining Moments that make a God"),
    ] = 30
    apotheosis_dice: Annotated[
        Amount,
        about("EG-21: what the patron then gains."),
        asked("Divinity Dice for a new God's patron"),
    ] = 10
