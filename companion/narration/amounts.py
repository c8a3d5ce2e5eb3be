"""Which cues are spoken at which amount of guidance, and which chime goes with them."""

from collections.abc import Container, Sequence

from companion.audio.ports import Chime
from companion.guidance import LESSON, QUIET, Guidance
from companion.narration.phrasebook import Cue


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


RULES = _names("""
    valley spread_stones hide_symbols shuffle_blue kobold_die_away kobold_perhaps kobold_takes choose_side
    side_exact side_free pick_cards pile_cards goal cards_on_meadow take_cards_back youngest_begins clockwise
    one_roll_each throw_on_meadow kobold_die stone_a_die shapes_exact shapes_free both_houses white die_lapses
    blue_look blue_tower blue_rests symbols_rest built_gift built_waiting house_is_safe seven_stones new_card
    free_card free_giving take_helping symbol_topples no_symbol figure_topples stones_go_back dice_still_count
    stone_a_pip tower_begins tower_form tower_wins
""")
"""Said in a lesson, until the children have heard them once. These names are stored in heard.json."""

COACHING = _names("""
    take_colour take_two_colours take_colours take_white take_white_too hint hint_for hint_free show_blue
    show_blue_more show_blue_again tower_one tower_take kobold_die stones_go_back topple_choose
""")
"""Said to a child who needs help."""

_TEACHES = {"blue_perhaps": ("blue_look", "blue_tower"), "kobold_takes": ("kobold_takes", "kobold_perhaps")}

LESSON_ONLY = _names("blue resident_likes")
"""Children who know the game can do without these."""

MOST_OFTEN = {"blue": 3, "colour_unfit": 2, "resident_likes": 1, "now_helping": 1, "built_waiting": 1}
"""In one game; `now_helping` for each child. After that the chime, if any, is enough."""

CHIME_ONLY = _names("rolled built card_laid tower_grew slip_mended")
"""These only acknowledge, and have no words."""

NOT_WHEN_QUIET = _names("""
    hello youngest_is next_is kobold_is kobold_is_seated show_cards show_second_card show_card_again show_new_card
    card_given cards_given roll_begins roll roll_kobold colour_gone nothing_fits now_helping move_stone put_on
    house_done house_safe resident_likes house_fell tower_fell symbol lucky rolled_pips rolled_figure toppled
    tower_count tower_nearly town_nearly tour tour_house tour_also tour_last tour_builder your_sheets show_cards_in_turn
    tale_wish tale_low tale_half tale_high tale_kobold_won tale_dwarves_won last_kobold last_kobold_twice last_dwarves
    last_dwarves_twice goes_on goes_beside goes_first goes_later goes_upright goes_flat goes_middle goes_edge
    goes_across card_unknown cards_alike thanks_kobold
""")
"""All else is said at every amount: changes of order, topples, slips, the end, and what the device must ask."""

CHIMES: dict[str, Chime] = {
    "hello": "opening",
    **dict.fromkeys(("rolled", "rolled_pips"), "roll"),
    "built": "stone",
    "slip_mended": "stone",
    **dict.fromkeys(("card_laid", "card_given", "cards_given"), "card"),
    **dict.fromkeys(("slip", "gift_too_early"), "oops"),
    **dict.fromkeys(("house_done", "house_safe"), "house"),
    "no_symbol": "lucky",
    "tower_grew": "tower",
    **dict.fromkeys(("blue", "rolled_figure"), "kobold"),
    **dict.fromkeys(("symbol", "kobold_wins", "kobold_child_wins"), "giggle"),
    "lucky": "grumble",
    "toppled": "topple",
    **dict.fromkeys(("tower_nearly", "town_nearly"), "suspense"),
    "dwarves_win": "fanfare",
}


def spoken(cues: Sequence[Cue], guidance: Guidance, heard: Container[str], coached: bool) -> list[Cue]:
    """Those of one prompt's cues that get words."""

    def is_spoken(cue: Cue) -> bool:
        if rules_in(cue) or cue.name in COACHING:
            taught = guidance == LESSON and any(rule not in heard for rule in rules_in(cue))
            return taught or (coached and guidance != QUIET and cue.name in COACHING)
        if cue.name in LESSON_ONLY:
            return guidance == LESSON
        return cue.name not in CHIME_ONLY and not (guidance == QUIET and cue.name in NOT_WHEN_QUIET)

    return list(filter(is_spoken, cues))


def rules_in(cue: Cue) -> tuple[str, ...]:
    """What the children know once they have heard it."""
    return _TEACHES.get(cue.name, (cue.name,) * (cue.name in RULES))


def chime_of(cues: Sequence[Cue], guidance: Guidance) -> Chime | None:
    chime = next((CHIMES[cue.name] for cue in cues if cue.name in CHIMES), None)
    return None if guidance == QUIET and chime == "stone" else chime
