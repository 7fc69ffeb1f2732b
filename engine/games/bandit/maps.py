"""From a seed to a row of arms. A seed keeps its map for ever, so this arithmetic is fixed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.games.bandit.rules import TEN_THOUSANDTHS
from engine.places import PlacesMap

if TYPE_CHECKING:
    from engine.games.bandit.game import Bandit


@dataclass(frozen=True)
class BanditMap(PlacesMap):
    means: tuple[int, ...]
    """Each arm's chance of success, in ten-thousandths."""
    outcomes: tuple[bytes, ...]
    """For each arm, one bit a pull."""

    def reveal(self, place: int, visits: int) -> int:
        return self.outcomes[place][visits >> 3] >> (visits & 7) & 1


def make_map(game: "Bandit", seed: str) -> BanditMap:
    # Imported here, so that a process that only plays a finished map does without NumPy.
    import numpy as np

    from engine.draws import uniforms

    def outcomes(arm: int, mean: int) -> bytes:
        draws = uniforms(f"nodefarm:bandit-arm:{arm}:{seed}", game.rounds)
        return np.packbits(draws < mean / TEN_THOUSANDTHS, bitorder="little").tobytes()

    u = uniforms(f"nodefarm:bandit:{seed}", 1 + game.arms)
    family = "given" if game.means else game.family or ("easy" if u[0] < 0.5 else "hard")
    unshuffled = game.amounts(family)
    means = tuple(unshuffled[arm] for arm in np.argsort(u[1:], kind="stable"))
    return BanditMap(
        seed=seed,
        family=family,
        ceiling=game.rounds * max(means),
        briefing=(),
        means=means,
        outcomes=tuple(outcomes(arm, mean) for arm, mean in enumerate(means)),
    )
