"""What a story pays for each thing that it must assume, as a probability, and how sure the voice must be.

They are estimates of how often children do a thing or the camera errs, and are not fitted.
"""

# Whose turn it is, each as a share of turns.
PASSED_OVER = 0.02
AWAY_UNSEEN = 0.03
"""A child has left, whose seat the camera does not show."""
AWAY_AGAIN = 0.3
"""A child who missed the last turn misses this one too."""
SEAT_EMPTY = 0.9
"""A child whose seat is seen to be empty does not throw."""
NEVER_THERE = 0.6
"""The same for one who was counted, and of whom nothing has been seen."""
LOST_COUNT = 0.5
"""After a gap, a child's turn was played in it."""
ROLL_UNSEEN = 0.005
LEAVES_NO_STONE = 0.2
"""Of rolls: nothing is built with them, so that one that was not seen leaves no trace."""
THROWS_TWICE = 0.04
THROWS_AGAIN = 0.8
"""Of throws that follow another at once: they replace it."""
PLAYED_ANYWAY = 0.2
"""Of second throws: the next child builds with them."""
HELPED, HELPED_AGAIN = 0.02, 0.1
"""Somebody who does not play throws for the child; and does so once it has happened."""
WRONG_DICE_IF_DUE, WRONG_DICE = 0.1, 0.01
"""The Kobold throws the colour dice: in his turn, and in another's."""

# Who plays.
JOINS_EARLY, JOINS_LATE = 0.15, 0.002
"""A child who has not been seen sits at this place: in the first two rounds, and later."""
HAS_NO_CARDS = 0.2
"""Of such children, where the others' cards were seen."""
IS_THE_GUEST = 0.5
"""A newcomer is the guest whom a parent has entered."""
KOBOLD_HAS_CARDS = 0.02
DIE_TRIED_OUT, LONE_WHITE = 0.0005, 0.3
"""A Kobold's die is thrown for fun; a white die lies alone, and passes for his blank side."""

# Cards.
STRAY_CARD, STRAY_AMONG_KNOWN = 0.03, 8.0
"""The chance that a card which is not recognised, and was not seen to come, is a lid or the pile; and if others are."""
STRAY_IF_KNOWN, STRAY_IF_LAID, STRAY_IF_CAME = 0.002, 0.03, 0.3
"""The same for one that is recognised, one that an arm laid, and one that came with no arm: that may be a shirt."""
ONE_CARD_ONLY, THIRD_CARD = 0.1, 0.02
"""At the start, a child has fewer or more than two."""
CARD_IN_OWN_TURN, CARD_AFTER_TURN, CARD_OUT_OF_TURN = 0.7, 0.1, 0.03
CARD_NOT_DUE = 0.2

# Stones.
BY_TURNS_AGO = (1.0, 0.15, 0.02)
"""A stone is built in its own turn, after the next throw, or later still."""
SLIPS = 0.06
OTHER_COLOUR, OTHER_SHAPE = 0.3, 0.003
"""A colour that is not clear, or a shape that seems certain, is misread."""
UNEXPLAINED, UNEXPLAINED_IF_UNSURE = 0.003, 0.1
"""A stone that seems new was only moved, or is read twice."""
GIFT, EARLY_GIFT, EARLY_GIFT_AGAIN = 0.5, 0.02, 0.15
"""A stone goes on another's house: from a child who has nothing left to build, from any other, and from one
who has done so before."""
LAID_BY_ANOTHERS = 0.3
"""A stone that is only put down lies by another child's house."""
OTHER_OWNER, OTHER_OWNER_IF_CARDLESS = 0.001, 0.01
"""A house has been taken for another child's all along."""

# Arms.
RESTING_HAND, FURTHER_HAND = 0.4, 0.25
"""The weight of a hand that did not swing to the place, or was not the nearest, against one that did both."""
THROWER_UNSEEN, BUILDER_UNSEEN, LIFTED_BY_ANOTHER = 0.03, 0.1, 0.25
"""The weight of its being none of the arms that were seen."""
OUT_OF_ORDER = 0.03
"""A child does not sit clockwise between the two who play before and after."""

# What the voice waits for, by the harm of being wrong.
TO_TELL, TO_NAME, TO_CORRECT, TO_REPROACH = 0.5, 0.7, 0.85, 0.9
