"""The cards that lie on a bare table: where the scout sees one, and for how long."""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Picture, Rect, around, middle
from companion.perception.illustration import CardReader
from companion.perception.lying import ANY_SIZE_CUBES, CardFinder, Size, is_a_picture
from companion.rules.box import Box, Card
from companion.world.cells import Cells, Part, Shares, blobs, opened, spread
from companion.world.hands import Hands
from companion.world.lying_card import GOOD_SIGHT, LEAST_SIGHT, WHOLE_SIGHT, LyingCard
from companion.world.memory import KnownHouse
from companion.world.naming import CardNamer
from companion.world.scan import NEVER, SCAN_EVERY_S, Scan
from companion.world.sheets import SheetTracker

LEAST_CUBES = 1.5
"""In square cubes of the table: less of a card in sight is not worth a search."""
SCAN_SHARE, PRESENT, GONE = 0.25, 0.6, 0.25
"""How far a scan of a whole card moves its presence, and the presence from which it is believed or given up."""
FIRST_PAUSE_S, LONGEST_PAUSE_S, BETTER_SIGHT = 0.15, 20.0, 0.08
"""Each look at a card comes after twice as long as the last, or as soon as this much more of it shows."""
STILL_S = 0.5
"""A shirt may look like a card, but its pattern does not keep still for this long."""
PATIENT_LOOKS = 6
"""A card that was seen to be laid gets so many looks before the pauses grow."""
BLANK_LOOKS = 3
"""What shows no picture in so many is a shadow, and is read again only if more of it comes into sight."""
UNPROVEN_S = 3.0
"""What is not believed by then was a pattern on a sleeve."""
HIDDEN_EVIDENCE = -0.05
"""A hidden cell speaks a little against a card, which keeps the rectangle small where its size is open."""
SEARCH_MARGIN_CUBES = 2.0
LOOSE_SCALES = ((1, 1), *product((0.9, 1.12), repeat=2))
OUTVOTING_CARDS = 3
SAME_PLACE_CUBES = 0.25
"""No card is searched for on top of another, so two outlines this near have found the same one."""
PLAINLY_SHOWN = 0.85
"""A card of which the scout is so sure need not show its edges."""


class CardTracker:
    """`cards` includes those that are not believed yet."""

    def __init__(self, box: Box, reader: CardReader, scan: Scan, sheets: SheetTracker, hands: Hands) -> None:
        self._box, self._scan, self._sheets, self._hands = box, scan, sheets, hands
        self.namer = CardNamer(box, reader, scan)
        self.cards: list[LyingCard] = []
        self._cardless_at, self._searched_at = (np.full(scan.changed.shape, NEVER) for _ in range(2))
        self._still = scan.changed.copy()

    @property
    def lying(self) -> list[LyingCard]:
        return [card for card in self.cards if card.believed]

    def flat(self, card: LyingCard) -> Flat:
        return Flat.seen_at(card.corners, self._camera)

    def houses_of(self, card: LyingCard) -> tuple[Card, ...]:
        """What may be meant to be built."""
        drawn = (card.drawn,) if card.drawn else card.maybe_drawn
        return (*(own for own in self._box.cards if own.id in card.fits), *(Card("", house) for house in drawn))

    def recall(self, house: KnownHouse) -> LyingCard | None:
        """After a restart: the house's card, unless the table shows in its place. Stones may hide it by now."""
        if not house.corners:
            return None
        card = LyingCard(np.array(house.corners, float), self._scan.t, NEVER, presence=PRESENT, pictured=True)
        part, own = self._cells(card)
        if not own.any() or self._scan.shows.table[part][own].mean() > 1 - PRESENT:
            return None
        card.believed_at, card.fitted_sight = NEVER, GOOD_SIGHT
        card.fits, card.drawn = house.fits, house.drawn
        card.votes.update([house.fits] if house.fits and self.namer.has_photos else [])
        self.cards.append(card)
        return card

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for card in self.cards:
            card.corners = np.asarray(cv2.perspectiveTransform(card.corners[None], motion)[0], np.float64)

    def forget(self) -> None:
        self._cardless_at[:] = NEVER

    def rule_out(self, pixels: Sequence[tuple[float, float]]) -> None:
        """Picture cards lie there. An older card is a house card, on which one has been laid."""
        for card in [card for card in self.cards if not card.fits and self._scan.t - card.since <= UNPROVEN_S]:
            if any(cv2.pointPolygonTest(card.corners.astype(np.float32), pixel, False) > 0 for pixel in pixels):
                self.cards.remove(card)

    def watch(self) -> None:
        """After each scan, also before the camera's pose is known."""
        self._cardless_at[self._scan.bare & (self._scan.shows.card < 0.2)] = self._scan.t

    def look(self, picture: Picture, wants_houses: bool) -> None:
        """After each scan. A card's picture does not matter unless the game `wants_houses`."""
        scan, shows = self._scan, self._scan.shows
        sight = shows.person + shows.stone < 0.5
        self._still = ~spread(scan.moved_at > scan.t - STILL_S, 2)
        finder = CardFinder(picture, self._camera, sight.astype(np.float32), scan.cell_px)
        for card in (card for card in self.cards if wants_houses and card.laid and not card.is_read):
            self.namer.keep_glimpse(picture, card, self._sheets.cube_px / 2)
        for card in list(self.cards):
            self._weigh(card, sight)
            if card.presence < GONE if card.believed else scan.t - card.since > UNPROVEN_S:
                self._searched_at[self._cells(card)[0]] = scan.t + UNPROVEN_S * (card.sight > GOOD_SIGHT)
                self.cards.remove(card)
        self._search(finder, sight)
        due = [card for card in self.cards if self._is_due(card)]
        for card in sorted(due, key=lambda card: (card.is_read, card.looks))[:2]:
            self._read(card, finder, sight, wants_houses)
            if same := self._double_of(card):
                same.corners, same.fitted_sight = card.corners, card.fitted_sight
                self.cards.remove(card)

    @property
    def _camera(self) -> CameraPose:
        assert self._sheets.view.survey
        return self._sheets.view.survey.camera

    @property
    def _size(self) -> Size | None:
        """All cards of a deck have one size. The box's lid has another, so a few things that have no name tell none."""
        whole = [card for card in self.lying if card.fitted_sight > WHOLE_SIGHT]
        named = [card for card in whole if card.is_read]
        if not named and len(whole) < OUTVOTING_CARDS:
            return None
        flats = map(self.flat, named or whole)
        short, long = np.median([sorted((flat.w, flat.h)) for flat in flats], axis=0).tolist()
        return short, long

    def _cells(self, card: LyingCard) -> tuple[Part, Cells]:
        part = self._scan.part(around(card.corners))
        corners = np.round(card.corners / self._scan.cell_px - 0.5 - (part[1].start, part[0].start)).astype(np.int32)
        own = cv2.fillConvexPoly(np.zeros(self._scan.changed[part].shape, np.uint8), corners, (1,))
        return part, np.asarray(own).view(np.bool_)

    def _under(self, cards: Sequence[LyingCard]) -> Cells:
        cells = np.zeros_like(self._scan.changed)
        for part, own in map(self._cells, cards):
            cells[part] |= own
        return cells

    def _weigh(self, card: LyingCard, sight: Cells) -> None:
        scan, (part, own) = self._scan, self._cells(card)
        seen = own & sight[part] & (~scan.moving[part] | (card.believed & scan.hidden[part]))
        whole = cv2.contourArea(card.corners.astype(np.float32)) / scan.cell_px**2
        card.sight = min(np.count_nonzero(seen) / max(whole, 1), 1)
        if card.sight > LEAST_SIGHT:
            thing = 1 - scan.shows.table[part] - scan.shows.person[part]
            shown = float((thing * (card.believed | self._still[part]))[seen].mean())
            if scan.changed[part][seen].mean() > 1 / 3:  # it may have been moved, or exchanged
                stayed = card.believed and card.sight < GOOD_SIGHT and shown > PLAINLY_SHOWN  # a fit would be worse
                card.fitted_sight, card.looks = card.fitted_sight * stayed, 0
                scan.accept(seen, part)
            elif card.believed_at and np.median(scan.changed_at[part][seen]) < card.believed_at:
                shown = max(shown, PRESENT)  # it looks as it did
            card.shown = shown
            card.presence += SCAN_SHARE * card.sight * (shown - card.presence)
            if card.presence > PRESENT and shown > PRESENT and (card.pictured or card.believed):
                card.believed_at = scan.t + SCAN_EVERY_S

    def _search(self, finder: CardFinder, sight: Cells) -> None:
        scan = self._scan
        unexplained = opened((scan.shows.card > 0.5) & ~spread(scan.moving, 2) & ~spread(self._under(self.cards), 2), 3)
        for part, own in blobs(unexplained):
            rect, cube_mm = scan.rect(part), self._sheets.view.cube_mm
            cell_cubes = scan.cell_px / self._camera.px_per_mm(middle(rect)) / cube_mm
            cubes = np.count_nonzero(own & unexplained[part]) * cell_cubes**2 / np.sin(self._camera.pitch)
            searched_at = np.median(self._searched_at[part][own])
            laid_since = searched_at > scan.t and scan.repainted[part][own].mean() > 1 / 2
            if cubes < LEAST_CUBES or (searched_at > scan.t - 1 and not laid_since):
                continue
            self._searched_at[part][own] = scan.t
            if flat := self._outline(finder, sight, rect, self.cards):
                cardless_at = float(np.median(self._cardless_at[part][own]))
                card = LyingCard(flat.corners(self._camera), scan.t, cardless_at if cardless_at > NEVER else None)
                card.laid_by = self._hands.that_laid(around(card.corners)) if card.laid else ()
                self.cards.append(card)
                self._weigh(card, sight)
                unexplained &= ~self._under([card])

    def _outline(
        self, finder: CardFinder, sight: Cells, near: Rect, others: Sequence[LyingCard], loosely: bool = False
    ) -> Flat | None:
        """The rectangle that holds the most of what the scout takes for a card. A pose that is a little out makes
        cards seem to differ in size, which it allows for if told to fit `loosely`."""
        shows, cube_mm, size = self._scan.shows, self._sheets.view.cube_mm, self._size
        evidence = np.where(sight, shows.card + shows.die - shows.table, np.float32(HIDDEN_EVIDENCE))
        evidence[self._under(others)] = -1
        if not any(card.is_read for card in self.lying):  # no size is sure yet, and a large one would hold two cards
            evidence[self._other_cards(near, evidence, sight)] = -1
        sizes = (
            [(size[0] * x, size[1] * y) for x, y in LOOSE_SCALES[: None if loosely else 1]]
            if size
            else [(short * cube_mm, long * cube_mm) for short, long in ANY_SIZE_CUBES]
        )
        side = max(map(max, sizes)) + 2 * SEARCH_MARGIN_CUBES * cube_mm
        flat, mean = finder.roughly(evidence, Flat(complex(*self._camera.locate(middle(near))), 1, side, side), sizes)
        return flat if mean > LEAST_SIGHT / 2 else None

    def _other_cards(self, near: Rect, evidence: Shares, sight: Cells) -> Cells:
        """The cells that are plainly a card's, and not of one piece with the most of those `near`."""
        plain, part = evidence > 1 / 2, self._scan.part(near)
        labels = np.asarray(cv2.connectedComponents((plain | ~sight).view(np.uint8), connectivity=4)[1], np.intp)
        own = np.bincount(labels[part][plain[part]], minlength=1).argmax()
        return np.asarray(plain & (labels != own))

    def _double_of(self, card: LyingCard) -> LyingCard | None:
        """A card whose outline has gone astray, under an arm or behind its house, is found a second time."""
        flat, older = self.flat(card), [other for other in self.cards if other.serial < card.serial]
        for other in older:
            if abs(self.flat(other).centre - flat.centre) < SAME_PLACE_CUBES * self._sheets.view.cube_mm:
                return other
        alike = (old for old in older if old.believed and old.has_name_of(card) and (card.is_read or not card.laid))
        reach = min(flat.w, flat.h) / 2 if len(card.fits) == 1 or card.drawn else 0
        return next((other for other in alike if self.flat(other).beyond(flat.centre) <= reach), None)

    def _is_due(self, card: LyingCard) -> bool:
        better = card.sight > card.fitted_sight + BETTER_SIGHT and not (card.is_read and card.fitted_sight > GOOD_SIGHT)
        blank = card.looks >= BLANK_LOOKS and not (card.pictured or card.votes or card.believed)
        shows = card.sight > (GOOD_SIGHT if card.is_read else LEAST_SIGHT)
        due = better or (shows and not blank and self._scan.t >= card.due_at)
        return due and (card.believed or card.shown > 1 / 2)

    def _read(self, card: LyingCard, finder: CardFinder, sight: Cells, wants_houses: bool) -> None:
        t = self._scan.t
        if card.sight > card.fitted_sight - BETTER_SIGHT or (wants_houses and not card.is_read):
            self._fit(card, finder, sight, wants_houses)
        card.looks += 1
        doublings = min(max(card.looks - (PATIENT_LOOKS if card.laid else 2), 0), 10)
        settled = card.believed and not wants_houses
        card.due_at = t + (LONGEST_PAUSE_S if settled else min(FIRST_PAUSE_S * 2**doublings, LONGEST_PAUSE_S))
        was_read, fits = card.is_read, tuple[str, ...]()
        if wants_houses and (fits := self.namer.look(card, finder, self.flat(card))):
            card.due_at = t + (LONGEST_PAUSE_S if card.fits == fits else 0)
        if card.is_read and (fits or not was_read):
            card.presence, card.believed_at = max(card.presence, PRESENT), t + SCAN_EVERY_S

    def _fit(self, card: LyingCard, finder: CardFinder, sight: Cells, wants_houses: bool) -> None:
        others, size = [other for other in self.lying if other is not card], self._size
        rough = self._outline(finder, sight, around(card.corners), others, bool(card.looks % 2)) or self.flat(card)
        exact = finder.exactly(rough, size if card.sight < WHOLE_SIGHT else None)
        tried = [exact.flat, rough] if exact.sides >= 3 else [rough, exact.flat]
        if card.is_read and (card.votes or exact.sides < 3):  # it stays, unless its photo or its edges show elsewhere
            tried = [self.flat(card), *tried]
        known_size = size if any(other.fits for other in others) else None
        flat = (
            self.namer.likeliest(card, finder, tried, known_size, self._sheets.view.cube_mm)
            if wants_houses
            else tried[0]
        )
        outlined = exact.sides >= 3 or card.shown > PLAINLY_SHOWN
        card.pictured |= outlined and card.sight > GOOD_SIGHT and is_a_picture(*finder.cut_out(flat))
        card.corners, card.fitted_sight = flat.corners(self._camera), card.sight
