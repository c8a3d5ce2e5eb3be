"""The cards that lie on a bare table: where the scout sees one, and which it is by its picture."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Picture, Rect, around, grown, middle, pixels_of
from companion.perception.illustration import PhotoMatcher, read_illustration
from companion.perception.lying import ANY_SIZE_CUBES, CardFinder, Size, is_a_picture
from companion.rules.box import Box, Card, Piece
from companion.rules.houses import Stone, judge
from companion.world.cells import Cells, Part, blobs, opened, spread
from companion.world.observation import Arm
from companion.world.scan import NEVER, SCAN_EVERY_S, Scan
from companion.world.sheets import SheetTracker
from companion.world.tracks import serials

LEAST_CUBES = 1.5
"""In square cubes of the table: less of a card in sight is not worth a search."""
LEAST_SIGHT, GOOD_SIGHT, WHOLE_SIGHT = 0.2, 0.5, 0.9
"""Shares of a card that must be in sight: for any evidence, for a name, and for its size or drawing."""
SCAN_SHARE, PRESENT, GONE = 0.25, 0.6, 0.25
"""How far a scan of a whole card moves its presence, and the presence from which it is believed or given up."""
LEAST_VOTES, VOTE_MEMORY = 1.5, 0.8
"""Two looks must agree on a card's name."""
FIRST_PAUSE_S, LONGEST_PAUSE_S, BETTER_SIGHT = 0.15, 20.0, 0.08
"""Each look at a card comes after twice as long as the last, or as soon as this much more of it shows."""
STILL_S = 0.5
"""A shirt may look like a card, but its pattern does not keep still for this long."""
PATIENT_LOOKS = 6
"""A card that was seen to be laid gets so many looks before the pauses grow."""
UNPROVEN_S = 3.0
"""What is not believed by then was a pattern on a sleeve."""
HIDDEN_EVIDENCE = -0.05
"""A hidden cell speaks a little against a card, which keeps the rectangle small where its size is open."""
SEARCH_MARGIN_CUBES = 2.0
LOOSE_SCALES = ((1, 1), *product((0.9, 1.12), repeat=2))
USUAL_LENGTHS_CUBES = (2.9, 3.3, 3.8, 4.3)
LEAST_LIKENESS = 0.35
"""What is less like every taught photo says nothing of where the card lies."""
PLAINLY_SHOWN = 0.85
"""A card of which the scout is so sure need not show its edges."""
GLIMPSE_SHARE = 0.35
"""Glimpses of one place are averaged, which takes out grain."""
LOPSIDED_LIKENESS = 0.05
"""A card that is so much more like a photo's mirror image is tried as one."""
UNTAUGHT_LOOKS = 4
"""After so many looks, a card that is like no photo is read from its drawing."""


@dataclass(eq=False)
class LyingCard:
    """`corners` are pixels. It was `laid` if its place had been seen without it."""

    corners: Floats
    since: float
    came_after: float | None
    laid_by: tuple[Arm, ...] = ()
    presence: float = 0.0
    shown: float = 0.0
    """How much of it the last scan took for a card."""
    believed_at: float | None = None
    """When it was last seen for sure."""
    pictured: bool = False
    """A look has found a picture there, and not only a shadow or a napkin."""
    sight: float = 0.0
    fitted_sight: float = 0.0
    """How much of it showed when its corners were last found."""
    votes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    fits: tuple[str, ...] = ()
    drawn: tuple[Piece, ...] = ()
    looks: int = 0
    due_at: float = NEVER
    serial: int = field(default_factory=lambda: next(serials))

    @property
    def believed(self) -> bool:
        return self.believed_at is not None

    @property
    def laid(self) -> bool:
        return self.came_after is not None


class CardTracker:
    """`cards` includes those that are not believed yet. `mirrored` is set if they show that the camera mirrors."""

    def __init__(self, box: Box, scan: Scan, sheets: SheetTracker, arms_at: Callable[[Rect], tuple[Arm, ...]]) -> None:
        self._box, self._scan, self._sheets, self._arms_at = box, scan, sheets, arms_at
        self._matcher = PhotoMatcher(box.cards)
        self.cards: list[LyingCard] = []
        self._mirror_votes = 0
        self._cardless_at, self._searched_at = (np.full(scan.changed.shape, NEVER) for _ in range(2))
        self._still = scan.changed.copy()
        self._glimpses, self._glimpsed = np.zeros((0, 0, 3), np.uint8), np.zeros(scan.changed.shape, np.float32)
        self._drawings: dict[LyingCard, tuple[Piece, ...]] = {}

    @property
    def lying(self) -> list[LyingCard]:
        return [card for card in self.cards if card.believed]

    @property
    def mirrored(self) -> bool:
        return self._mirror_votes >= 2

    def flat(self, card: LyingCard) -> Flat:
        return Flat.seen_at(card.corners, self._camera)

    def house_of(self, card: LyingCard) -> Card | None:
        """What is to be built, if that is known."""
        if len(card.fits) == 1:
            return self._box.card(card.fits[0])
        return Card("", card.drawn) if card.drawn else None

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for card in self.cards:
            card.corners = np.asarray(cv2.perspectiveTransform(card.corners[None], motion)[0], np.float64)

    def forget(self) -> None:
        self._cardless_at[:] = NEVER

    def watch(self) -> None:
        """After each scan, also before the camera's pose is known."""
        self._cardless_at[self._scan.bare & (self._scan.shows.card < 0.2)] = self._scan.t

    def look(self, picture: Picture, wants_houses: bool) -> None:
        """After each scan. A card's picture does not matter unless the game `wants_houses`."""
        scan, shows = self._scan, self._scan.shows
        sight = shows.person + shows.stone < 0.5
        self._still = ~spread(scan.moved_at > scan.t - STILL_S, 2)
        finder = CardFinder(picture, self._camera, sight.astype(np.float32), scan.cell_px)
        self._keep_glimpses(picture, [card for card in self.cards if wants_houses and card.laid and not card.fits])
        for card in list(self.cards):
            self._weigh(card, sight)
            if card.presence < GONE if card.believed else scan.t - card.since > UNPROVEN_S:
                self._searched_at[self._cells(card)[0]] = scan.t + UNPROVEN_S * (card.sight > GOOD_SIGHT)
                self.cards.remove(card)
        self._search(finder, sight)
        due = [card for card in self.cards if self._is_due(card)]
        for card in sorted(due, key=lambda card: (bool(card.fits), card.looks))[:2]:
            self._read(card, finder, sight, wants_houses)

    @property
    def _camera(self) -> CameraPose:
        assert self._sheets.view.survey
        return self._sheets.view.survey.camera

    @property
    def _size(self) -> Size | None:
        """All cards of a deck have one size."""
        whole = [card for card in self.lying if card.fitted_sight > WHOLE_SIGHT]
        flats = map(self.flat, [card for card in whole if card.fits] or whole)
        if not whole:
            return None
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

    def _keep_glimpses(self, picture: Picture, cards: Sequence[LyingCard]) -> None:
        """A child may never show all of a card at once. Each cell keeps its pixels from when it was freest of people."""
        scan = self._scan
        if self._glimpses.shape != picture.shape:
            self._glimpses = np.zeros_like(picture)
        for card in cards:
            part = scan.part(grown(around(card.corners), self._sheets.cube_px / 2))
            free = 1 - (scan.shows.person + scan.shows.stone)[part]
            better = (free >= np.minimum(self._glimpsed[part], WHOLE_SIGHT)) | (scan.t - card.since < 2 * SCAN_EVERY_S)
            again = better & (self._glimpsed[part] >= WHOLE_SIGHT) & (scan.t - card.since >= 2 * SCAN_EVERY_S)
            self._glimpsed[part][better] = free[better]
            pixels = pixels_of(scan.rect(part), picture)
            shares = np.where(again, GLIMPSE_SHARE, better).astype(np.float32)
            shares = cv2.resize(shares, picture[pixels].shape[1::-1], interpolation=cv2.INTER_NEAREST)
            self._glimpses[pixels] = cv2.blendLinear(picture[pixels], self._glimpses[pixels], shares, 1 - shares)

    def _weigh(self, card: LyingCard, sight: Cells) -> None:
        scan, (part, own) = self._scan, self._cells(card)
        seen = own & sight[part] & (~scan.moving[part] | (card.believed & scan.hidden[part]))
        whole = cv2.contourArea(card.corners.astype(np.float32)) / scan.cell_px**2
        card.sight = min(np.count_nonzero(seen) / max(whole, 1), 1)
        if card.sight > LEAST_SIGHT:
            shown = float(
                ((1 - scan.shows.table[part] - scan.shows.person[part]) * (card.believed | self._still[part]))[
                    seen
                ].mean()
            )
            if scan.changed[part][seen].mean() > 1 / 3:  # it may have been moved, or exchanged
                card.fitted_sight, card.looks = 0, 0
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
            if cubes < LEAST_CUBES or (
                searched_at > scan.t - 1 and (searched_at <= scan.t or scan.repainted[part][own].mean() < 1 / 2)
            ):
                continue
            self._searched_at[part][own] = scan.t
            if flat := self._outline(finder, sight, rect, self.cards):
                cardless_at = float(np.median(self._cardless_at[part][own]))
                card = LyingCard(flat.corners(self._camera), scan.t, cardless_at if cardless_at > NEVER else None)
                card.laid_by = self._arms_at(around(card.corners)) if card.laid else ()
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
        sizes = (
            [(size[0] * x, size[1] * y) for x, y in LOOSE_SCALES[: None if loosely else 1]]
            if size
            else [(short * cube_mm, long * cube_mm) for short, long in ANY_SIZE_CUBES]
        )
        side = max(map(max, sizes)) + 2 * SEARCH_MARGIN_CUBES * cube_mm
        flat, mean = finder.roughly(evidence, Flat(complex(*self._camera.locate(middle(near))), 1, side, side), sizes)
        return flat if mean > LEAST_SIGHT / 2 else None

    def _is_due(self, card: LyingCard) -> bool:
        better = card.sight > card.fitted_sight + BETTER_SIGHT and not (card.fits and card.fitted_sight > GOOD_SIGHT)
        due = better or (card.sight > (GOOD_SIGHT if card.fits else LEAST_SIGHT) and self._scan.t >= card.due_at)
        return due and (card.believed or card.shown > 1 / 2)

    def _read(self, card: LyingCard, finder: CardFinder, sight: Cells, wants_houses: bool) -> None:
        flat = self.flat(card)
        if card.sight > card.fitted_sight - BETTER_SIGHT or not card.fits:
            others = [other for other in self.lying if other is not card]
            rough = self._outline(finder, sight, around(card.corners), others, bool(card.looks % 2)) or flat
            exact = finder.exactly(rough, self._size if card.sight < WHOLE_SIGHT else None)
            tried = [exact.flat, rough] if exact.sides >= 3 else [rough, exact.flat]
            if (
                wants_houses
                and self._matcher.aspect
                and not card.fits
                and card.looks % 3 == 1
                and card.sight > GOOD_SIGHT
            ):
                tried.append(finder.by_picture(rough.centre, self._photo_sizes(card), self._matcher))
            # A line of the drawing may pass for an edge, and a rim may have the table's colour. The picture knows.
            likeness = [self._matcher.likeness(finder.cut_out(flat)[0]) if wants_houses else 0 for flat in tried]
            flat = tried[int(np.argmax(likeness)) if max(likeness) > LEAST_LIKENESS else 0]
            card.pictured |= is_a_picture(*finder.cut_out(flat)) and (exact.sides >= 3 or card.shown > PLAINLY_SHOWN)
            card.corners, card.fitted_sight = flat.corners(self._camera), card.sight
        card.looks += 1
        card.due_at = self._scan.t + min(
            FIRST_PAUSE_S * 2 ** min(max(card.looks - (PATIENT_LOOKS if card.laid else 2), 0), 10), LONGEST_PAUSE_S
        )
        if not wants_houses and card.believed:
            card.due_at = self._scan.t + LONGEST_PAUSE_S
        elif wants_houses and card.sight > GOOD_SIGHT:
            self._name(card, *finder.cut_out(flat))
        if wants_houses and card.laid and not card.fits and card.due_at > self._scan.t:
            cut_out, hidden = CardFinder(self._glimpses, self._camera, self._glimpsed, self._scan.cell_px).cut_out(flat)
            if hidden.mean() < 1 - GOOD_SIGHT:
                self._name(card, cut_out, hidden)

    def _photo_sizes(self, card: LyingCard) -> list[Size]:
        """That of the cards that have been named, or else two of the usual ones, and others at the next search."""
        if any(other.fits for other in self.cards) and (size := self._size):
            return [size]
        lengths = np.multiply(USUAL_LENGTHS_CUBES[card.looks % 2 :: 2], self._sheets.view.cube_mm).tolist()
        return [(length / self._matcher.aspect, length) for length in lengths]

    def _name(self, card: LyingCard, cut_out: Picture, hidden: Cells) -> None:
        fits = self._matcher.match(cut_out, hidden).ids
        self._mirror_votes -= bool(fits) and self._mirror_votes > -2
        if not fits and card.believed and self._mirror_votes > -2:
            image = np.ascontiguousarray(cut_out[:, ::-1])
            lopsided = self._matcher.likeness(image) - self._matcher.likeness(cut_out) > LOPSIDED_LIKENESS
            self._mirror_votes += lopsided and bool(self._matcher.match(image, hidden[:, ::-1]).ids)
        untaught = not self._matcher.aspect or card.looks >= UNTAUGHT_LOOKS
        if (
            not (fits or card.fits or card.drawn)
            and untaught
            and card.looks <= 2 * UNTAUGHT_LOOKS
            and hidden.mean() < 0.03
        ):
            fits = self._read_drawing(card, cut_out)
        if fits:
            card.votes = Counter({name: VOTE_MEMORY * votes for name, votes in card.votes.items()})
            card.votes[fits] += 1
            best, votes = card.votes.most_common(1)[0]
            if votes >= LEAST_VOTES:
                card.fits, card.drawn, card.presence = best, (), max(card.presence, PRESENT)
                card.believed_at = self._scan.t + SCAN_EVERY_S
            card.due_at = self._scan.t + (LONGEST_PAUSE_S if card.fits == fits else 0)

    def _read_drawing(self, card: LyingCard, cut_out: Picture) -> tuple[str, ...]:
        """Returns the box's cards that show this house. If there is none, two like readings make it the card's."""
        proposal = read_illustration(cut_out)
        if not proposal.certain:
            return ()
        house = [Stone("other", piece) for piece in proposal.stones]
        fits = tuple(own.id for own in self._box.cards if judge(own, house).verdict == "complete")
        if not fits and judge(Card("", self._drawings.get(card, ())), house).verdict == "complete":
            card.drawn = proposal.stones
        self._drawings = {other: stones for other, stones in self._drawings.items() if other in self.cards} | {
            card: proposal.stones
        }
        return fits
