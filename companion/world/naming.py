"""Tells which card lies there: by its taught photo, or else by its drawing."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.rects import Picture, around, grown, pixels_of
from companion.perception.illustration import CardReader, PhotoMatcher
from companion.perception.lying import CardFinder, Size
from companion.rules.box import Box
from companion.world.cells import Cells
from companion.world.drawings import read_drawing
from companion.world.lying_card import GOOD_SIGHT, WHOLE_SIGHT, LyingCard
from companion.world.scan import SCAN_EVERY_S, Scan

LEAST_VOTES, VOTE_MEMORY = 1.5, 0.8
"""Two looks must agree on a card's name."""
USUAL_LENGTHS_CUBES = (2.9, 3.3, 3.8, 4.3)
LEAST_LIKENESS = 0.35
"""What is less like every taught photo says nothing of where the card lies."""
GLIMPSE_SHARE = 0.35
"""Glimpses of one place are averaged, which takes out grain."""
LOPSIDED_LIKENESS = 0.05
"""A card that is so much more like a photo's mirror image is tried as one."""
UNTAUGHT_LOOKS = 4
"""After so many looks, a card that is like no photo is read from its drawing."""


class CardNamer:
    def __init__(self, box: Box, reader: CardReader, scan: Scan) -> None:
        self._box, self._reader, self._scan, self._matcher = box, reader, scan, PhotoMatcher(box.cards)
        self._mirror_votes = 0
        self._glimpses, self._glimpsed = np.zeros((0, 0, 3), np.uint8), np.zeros(scan.changed.shape, np.float32)

    @property
    def mirrored(self) -> bool:
        """The cards show that the camera mirrors its picture."""
        return self._mirror_votes >= 2

    @property
    def has_photos(self) -> bool:
        return bool(self._matcher.aspect)

    def keep_glimpse(self, picture: Picture, card: LyingCard, margin_px: float) -> None:
        """A child may never show all of a card at once. Each cell keeps its pixels from when it was freest."""
        scan, part = self._scan, self._scan.part(grown(around(card.corners), margin_px))
        if self._glimpses.shape != picture.shape:
            self._glimpses = np.zeros_like(picture)
        if scan.t - card.since < 2 * SCAN_EVERY_S:
            self._glimpsed[part] = 0
        free, before = (1 - scan.shows.person[part] - scan.shows.stone[part]).clip(0), self._glimpsed[part]
        better = free >= np.minimum(before, WHOLE_SIGHT)
        shares, pixels = (
            np.where(better & (before >= WHOLE_SIGHT), GLIMPSE_SHARE, better),
            pixels_of(scan.rect(part), picture),
        )
        new = cv2.resize(shares.astype(np.float32), picture[pixels].shape[1::-1], interpolation=cv2.INTER_NEAREST)
        self._glimpses[pixels] = cv2.blendLinear(picture[pixels], self._glimpses[pixels], new, np.float32(1) - new)
        before[better] = free[better]

    def likeliest(
        self, card: LyingCard, finder: CardFinder, tried: Sequence[Flat], size: Size | None, cube_mm: float
    ) -> Flat:
        """A line of the drawing may pass for an edge, and a rim may have the table's colour. The picture knows.

        With no known `size`, two of the usual ones are searched for, and others the next time.
        """
        matcher = self._matcher
        if matcher.aspect and not card.fits and card.looks % 3 == 1 and card.sight > GOOD_SIGHT:
            lengths = np.multiply(USUAL_LENGTHS_CUBES[card.looks % 2 :: 2], cube_mm).tolist()
            sizes = [size] if size else [(length / matcher.aspect, length) for length in lengths]
            tried = [*tried, finder.by_picture(tried[0].centre, sizes, matcher)]
        likeness = [matcher.likeness(finder.cut_out(flat)[0]) for flat in tried]
        return tried[int(np.argmax(likeness)) if max(likeness) > LEAST_LIKENESS else 0]

    def look(self, card: LyingCard, finder: CardFinder, flat: Flat) -> tuple[str, ...]:
        """Returns what this one look says, and gives the card the name that its looks agree on."""
        views = [finder.cut_out(flat)] if card.sight > GOOD_SIGHT else []
        fits = self._match(card, *views[0]) if views else ()
        if card.laid and not (fits or card.fits) and self._glimpses.size:
            views.append(CardFinder(self._glimpses, finder.camera, self._glimpsed, finder.cell_px).cut_out(flat))
            fits = self._matcher.match(*views[-1]).ids if views[-1][1].mean() < 1 - GOOD_SIGHT else ()
        photographed = any(own.photo for own in self._box.cards if own.id in card.fits)
        if views and not (fits or photographed) and card.looks >= UNTAUGHT_LOOKS * self.has_photos:
            read_drawing(card, *min(views, key=lambda view: view[1].mean()), self._reader, self._box)
        if fits:
            card.votes = Counter({name: VOTE_MEMORY * votes for name, votes in card.votes.items()})
            card.votes[fits] += 1
            best, votes = card.votes.most_common(1)[0]
            if votes >= LEAST_VOTES:
                card.fits, card.drawn, card.maybe_drawn, card.fantasy = best, (), (), False
        return fits

    def _match(self, card: LyingCard, cut_out: Picture, hidden: Cells) -> tuple[str, ...]:
        matcher = self._matcher
        fits, unsettled = matcher.match(cut_out, hidden).ids, self._mirror_votes > -2
        self._mirror_votes -= bool(fits) and unsettled
        if not fits and card.believed and unsettled:
            image = np.ascontiguousarray(cut_out[:, ::-1])
            lopsided = matcher.likeness(image) - matcher.likeness(cut_out) > LOPSIDED_LIKENESS
            self._mirror_votes += lopsided and bool(matcher.match(image, hidden[:, ::-1]).ids)
        return fits
