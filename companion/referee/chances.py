"""What a story pays for each thing that it must assume, as a probability, and how sure the voice must be."""

import json
from dataclasses import dataclass

from companion.paths import shipped

FILE, FORMAT = shipped("models/referee.json"), 1
MORE_LIKELY = 0.5


@dataclass
class Chances:
    """The defaults are first estimates, from which `companion.lab.fitting` begins."""

    # Whose turn it is, each as a share of turns.
    passed_over: float = 0.02
    away_unseen: float = 0.03
    """A child has left, whose seat the camera does not show."""
    away_again: float = 0.3
    """A child who missed the last turn misses this one too."""
    seat_empty: float = 0.9
    """A child whose seat is seen to be empty does not throw."""
    never_there: float = 0.6
    """The same for one who was counted, and of whom nothing has been seen."""
    lost_count: float = 0.5
    """After a gap, a child's turn was played in it."""
    roll_unseen: float = 0.005
    leaves_no_stone: float = 0.2
    """Of rolls: nothing is built with them, so that one that was not seen leaves no trace."""
    throws_twice: float = 0.04
    throws_again: float = 0.8
    """Of throws that follow another at once: they replace it."""
    played_anyway: float = 0.2
    """Of second throws: the next child builds with them."""
    helped: float = 0.02
    helped_again: float = 0.1
    """Somebody who does not play throws for the child; and does so once it has happened."""
    wrong_dice_if_due: float = 0.1
    wrong_dice: float = 0.01
    """The Kobold throws the colour dice: in his turn, and in another's."""

    # Who plays.
    joins_early: float = 0.15
    joins_late: float = 0.002
    """A child who has not been seen sits at this place: in the first two rounds, and later."""
    has_no_cards: float = 0.2
    """Of such children, where the others' cards were seen."""
    is_the_guest: float = 0.5
    """A newcomer is the guest whom a parent has entered."""
    kobold_has_cards: float = 0.02
    die_tried_out: float = 0.0005
    lone_white: float = 0.3
    """A Kobold's die is thrown for fun; a white die lies alone, and passes for his blank side."""

    # Cards.
    stray_card: float = 0.03
    stray_among_known: float = 8.0
    """The odds that an unknown card which was not seen to come is a lid or the pile; and where others are known."""
    stray_if_known: float = 0.002
    stray_if_laid: float = 0.03
    stray_if_came: float = 0.3
    """The same for one that is recognised, one that an arm laid, and one that came with no arm: that may be a shirt."""
    one_card_only: float = 0.1
    third_card: float = 0.02
    """At the start, a child has fewer or more than two."""
    card_in_own_turn: float = 0.7
    card_after_turn: float = 0.1
    card_out_of_turn: float = 0.03
    card_not_due: float = 0.2

    # Stones.
    after_next_throw: float = 0.15
    later_still: float = 0.02
    """Against its being built in its own turn: a stone is built after the next throw, or after two."""
    slips: float = 0.06
    other_colour: float = 0.3
    other_shape: float = 0.003
    """A colour that is not clear, or a shape that seems certain, is misread."""
    unexplained: float = 0.003
    unexplained_if_unsure: float = 0.1
    """A stone that seems new was only moved, or is read twice."""
    gift: float = 0.5
    early_gift: float = 0.02
    early_gift_again: float = 0.15
    """A stone goes on another's house: from a child who has nothing left to build, from any other, and from one
    who has done so before."""
    laid_by_anothers: float = 0.3
    """A stone that is only put down lies by another child's house."""
    other_owner: float = 0.001
    other_owner_if_cardless: float = 0.01
    """A house has been taken for another child's all along."""

    # The tower, each as a share of turns.
    blue_unrolled: float = 0.015
    blue_not_taken: float = 0.01
    blue_hidden: float = 0.03
    blue_hidden_at_first: float = 0.5
    blue_imagined: float = 0.005
    blue_read_twice: float = 0.03
    """The view gains a stone too many: one that was seen to be brought, and one that only shows."""
    pile_gains: float = 0.03
    pile_hides: float = 0.02
    both_miscount: float = 0.005
    both_miscount_for_good: float = 0.0005
    blue_in_hand: float = 0.7
    hides_another: float = 0.3
    """Where one stone goes out of sight."""
    made_up_for: float = 0.15
    """A witness who is out comes right again."""

    # Arms.
    resting_hand: float = 0.4
    further_hand: float = 0.25
    """The weight of a hand that did not swing to the place, or was not the nearest, against one that did both."""
    thrower_unseen: float = 0.03
    builder_unseen: float = 0.1
    lifted_by_another: float = 0.25
    """The weight of its being none of the arms that were seen."""
    out_of_order: float = 0.03
    """A child does not sit clockwise between the two who play before and after."""

    # What the voice waits for, by the harm of being wrong.
    to_name: float = 0.7
    to_give_name: float = 0.9
    to_correct: float = 0.85
    to_reproach: float = 0.9
    to_count: float = 0.85
    """Not fitted: the simulated camera never takes a tower's stone back, as the real one does."""

    @property
    def by_turns_ago(self) -> tuple[float, ...]:
        return 1.0, self.after_next_throw, self.later_still


chances = Chances(**json.loads(FILE.read_bytes())["chances"])
