"""The hidden side of a row of arms."""

from dataclasses import dataclass

from engine.places import PlacesMap


@dataclass(frozen=True)
class BanditMap(PlacesMap):
    means: tuple[int, ...]
    """Each arm's chance of success, in ten-thousandths."""
    outcomes: tuple[bytes, ...]
    """For each arm, one bit a pull."""

    def reveal(self, place: int, visits: int) -> int:
        return self.outcomes[place][visits >> 3] >> (visits & 7) & 1
