"""Which cues are spoken at which amount of guidance, and which chime goes with them."""

from collections.abc import Container, Sequence

from companion.audio.ports import Chime
from companion.guidance import LESSON, QUIET, Guidance
from companion.narration.phrasebook import Cue


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


RULES = _names("""
    valley spread_stones blue_apart hide_symbols shuffle_blue kobold_die_away kobold_perhaps kobold_takes two_sides
    side_exact side_free pick_cards lay_cards pile_cards goal cards_on_meadow take_cards_back new_card_next_turn
    throw_on_meadow throw_anywhere kobold_die stone_a_die shapes_exact shapes_free white blue_rests built_gift
    built_waiting house_is_safe seven_stones symbol_topples no_symbol stone_a_pip tower_begins tower_form
    tower_form_kobold stones_go_back take_helping one_roll_each
""")
"""Said in a lesson, until the children have heard them once. These names are stored in heard.json."""

COACHING = _names("""
    take_colour take_two_colours take_colours take_helping show_blue show_blue_more show_blue_again tower_one
    tower_take kobold_die stones_go_back topple_choose show_new_card
""")
"""Said to a child who needs help, and beside a rule that is being taught."""

LESSON_ONLY = _names("colour_unfit take_cards_back blue tower_half")
"""Children who know the game know these."""

MOST_OFTEN = {"blue": 3, "take_cards_back": 1, "now_helping": 1}
"""In one game; `now_helping` for each child. After that the chime, if any, is enough."""

CHIME_ONLY = _names("rolled built card_laid tower_grew slip_mended")
"""These only acknowledge, and have no words."""

NOT_WHEN_QUIET = _names("""
    hello boast youngest_is next_is kobold_is kobold_is_seated choose_side show_cards show_second_card
    show_card_again card_given cards_given free_card free_card_perhaps free_giving roll_begins roll roll_kobold
    colour_gone nothing_fits now_helping move_stone put_on house_done house_safe house_fell tower_fell
    blue_perhaps symbol lucky rolled_pips rolled_figure toppled tower_nearly town_nearly
    kobold_gives_in tour tour_house tour_builder your_sheets show_cards_in_turn enough_stones other_shape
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
    taught = {cue.name for cue in cues if guidance == LESSON and cue.name in RULES and cue.name not in heard}
    coaching = guidance != QUIET and (coached or bool(taught))

    def is_spoken(name: str) -> bool:
        if name in RULES or name in COACHING:
            return name in taught or (coaching and name in COACHING)
        if name in LESSON_ONLY:
            return guidance == LESSON
        return name not in CHIME_ONLY and not (guidance == QUIET and name in NOT_WHEN_QUIET)

    return [cue for cue in cues if is_spoken(cue.name)]


def chime_of(cues: Sequence[Cue], guidance: Guidance) -> Chime | None:
    chime = next((CHIMES[cue.name] for cue in cues if cue.name in CHIMES), None)
    return None if guidance == QUIET and chime == "stone" else chime
