"""Every cost, target and threshold, with the game's own value as its default."""

from typing import Annotated

from theurgy.core.records import about, within
from theurgy.games.contract import Options

Amount = Annotated[int, within(0, 1_000)]
Positive = Annotated[int, within(1, 1_000)]


class HouseRules(Options):
    """The table's costs, targets and thresholds. Costs are in Divinity Dice."""

    starting_hubris: Annotated[Amount, about("EG-2: Hubris, where a sheet gives none.")] = 2
    wound_penalty: Annotated[Amount, about("EG-3: the dice that a Wound costs.")] = 1

    repartee: Annotated[bool, about("EG-5: play with bonus dice and the Repartee Reserve.")] = True
    most_bonus_dice: Annotated[Amount, about("EG-5: the most for one verbal exchange.")] = 3
    repartee_award: Annotated[Positive, about("EG-5: Reserve points in one award.")] = 1
    dice_per_repartee_point: Annotated[Positive, about("EG-5: what a Reserve point buys.")] = 1

    feet_per_falling_die: Annotated[Positive, about("EG-6: the height that adds a die.")] = 10
    small_fire_dice: Annotated[Positive, about("EG-7: dice for an item in a small fire.")] = 3
    large_fire_dice: Annotated[Positive, about("EG-7: dice for an item in a large fire.")] = 5
    wounds_per_success: Annotated[
        int, within(0, 10), about("EG-6, EG-7: Wounds for each success of a fall or a fire.")
    ] = 1
    poison_segments: Annotated[Positive, about("EG-8: segments, where the GM names none.")] = 4
    poison_segments_per_day: Annotated[
        Amount, about("EG-8: the same for weeks or months, by the day. 0 is `poison_segments`.")
    ] = 1
    poison_penalty: Annotated[Amount, about("EG-8: the dice that each segment costs.")] = 1

    dice_per_devotion: Annotated[Amount, about("EG-10: session dice for a rank of Devotion.")] = 1
    keep_earned_dice: Annotated[
        bool, about("EG-10: earned dice carry over when a game session starts.")
    ] = True
    any_god_inspires: Annotated[bool, about("EG-11: Gods besides the patron may inspire.")] = False
    inspiration_cost: Annotated[Positive, about("EG-11: a unit of Inspiration.")] = 1
    least_devotion_multiplier: Annotated[
        Amount, about("EG-11: wherever Devotion multiplies, a lower rank counts as this.")
    ] = 0
    out_of_sphere_inspiration: Annotated[
        Positive, about("EG-11: dice of Inspiration for each unit outside the sphere.")
    ] = 1

    small_tn: Annotated[Positive, about("EG-12: the TN of a Small miracle.")] = 5
    major_tn: Annotated[Positive, about("EG-12: the TN of a Major miracle.")] = 7
    vast_tn: Annotated[Positive, about("EG-12: the TN of a Vast miracle.")] = 10
    in_sphere_cost: Annotated[Positive, about("EG-12: a unit inside the God's sphere.")] = 1
    out_of_sphere_cost: Annotated[Positive, about("EG-12: a unit outside it.")] = 2
    untargeted_dice: Annotated[Positive, about("EG-12: dice for a unit with no target.")] = 1
    stronger_help_cost: Annotated[Positive, about("EG-12: a larger pool adds a die.")] = 1
    stronger_hinder_cost: Annotated[Positive, about("EG-12: a larger pool removes a die.")] = 1
    weaker_help_cost: Annotated[Positive, about("EG-12: any other pool adds a die.")] = 1
    weaker_hinder_cost: Annotated[Positive, about("EG-12: any other pool removes a die.")] = 2
    answer_dice: Annotated[
        Amount, about("EG-12: the most dice that one answer adds or removes. 0 is no cap.")
    ] = 1

    dice_per_payout_success: Annotated[
        Positive, about("EG-14: the Divinity Dice that each success of a payout earns.")
    ] = 1
    shrine_cost: Annotated[Amount, about("EG-15: building a Shrine.")] = 3
    shrine_yield: Annotated[Amount, about("EG-15: a Shrine's dice in a game session.")] = 1
    temples: Annotated[bool, about("EG-16: Shrines may be raised to Temples.")] = False
    temple_cost: Annotated[Amount, about("EG-16: raising a Shrine to a Temple.")] = 6
    temple_yield: Annotated[Amount, about("EG-16: a Temple's dice in a game session.")] = 2

    smiting_cost: Annotated[Positive, about("EG-17: a unit of Smiting, or of lifting.")] = 1
    smiting_margin: Annotated[
        Amount, about("EG-17: the successes above Hubris that a curse needs. It always needs one.")
    ] = 1
    atonement_percent: Annotated[
        Amount, about("EG-17: the Hubris that buys off a curse, as a share of its strength.")
    ] = 50
    protecting_dice: Annotated[
        Positive, about("EG-18: the least pool with which a patron protects its Hero.")
    ] = 1
    killing_cost: Annotated[Amount, about("EG-18: a killing, on top of its roll.")] = 5
    killing_tn: Annotated[Positive, about("EG-18: the TN of a killing.")] = 5
    failed_killing_percent: Annotated[
        Amount, about("EG-18: the patron's share of a failed killing's spend, rounded down.")
    ] = 100
    flaw_cost: Annotated[Amount, about("EG-19: calling a Flaw.")] = 5

    devotion_points: Annotated[Amount, about("EG-20: points after each game session.")] = 2
    apotheosis_moments: Annotated[Positive, about("EG-21: the Moments that make a God.")] = 30
    apotheosis_dice: Annotated[Amount, about("EG-21: what the patron then gains.")] = 10
