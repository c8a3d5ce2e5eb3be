"""Which places round the table are taken, by the bodies at the picture's rim."""

from collections.abc import Sequence

from companion.world.observation import SECTORS

SEAT_SECTORS = 2
"""On either side of the bearing at which a child's arm leaves the picture."""
OCCUPIED_COVER = 0.2
USUALLY_THERE = 0.75
"""A child whose body covers the rim there for less of the time sits out of view, and is never seen to leave."""


class Seats:
    def __init__(self) -> None:
        self._frames, self._occupied = 0, [0] * SECTORS

    def watch(self, presence: Sequence[float]) -> None:
        """For every frame: learns where a body usually shows."""
        self._frames += 1
        self._occupied = [
            count + (cover > OCCUPIED_COVER) for count, cover in zip(self._occupied, presence, strict=False)
        ] or self._occupied

    def taken(self, presence: Sequence[float]) -> tuple[bool | None, ...]:
        """For each sector, whether a body is there. None where one seldom shows."""
        usual = (count > USUALLY_THERE * self._frames for count in self._occupied)
        return tuple(
            cover >= OCCUPIED_COVER / 2 if shows else None for cover, shows in zip(presence, usual, strict=False)
        )


def seat_taken(taken: Sequence[bool | None], bearing: float) -> bool | None:
    """None if the camera does not show that seat, or shows only part of it empty: a neighbour may lean in."""
    middle = int(bearing / 360 * SECTORS)
    near = {taken[sector % SECTORS] for sector in range(middle - SEAT_SECTORS, middle + SEAT_SECTORS + 1) if taken}
    return (near - {None}).pop() if len(near - {None}) == 1 else None
