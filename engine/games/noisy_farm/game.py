"""The noisy farm: Node Farm where a dig shows a block's yield only roughly (paper, section 8)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from engine.game import Briefing
from engine.games.farm.game import Farm
from engine.games.noisy_farm.rules import NoisyPlay
from engine.text import N_

if TYPE_CHECKING:
    from engine.games.farm.maps import FarmMap
    from engine.games.noisy_farm.maps import NoisyMap


@dataclass(frozen=True)
class NoisyFarm(Farm):
    name = "noisy-farm"
    title = N_("Noisy farm")
    references = ("commit-40", "one-step")

    def make_map(self, seed: str) -> "NoisyMap":
        from engine.games.noisy_farm.maps import make_map  # NumPy stays out of the sandbox.

        return make_map(self, seed)

    def start(self, briefing: Briefing) -> NoisyPlay:
        return NoisyPlay(self.rounds, self.blocks, briefing)

    def gap(self, map_: "FarmMap", moves: Sequence[int]) -> dict[str, int]:
        """The parts that the same moves would have without noise, and then the noise."""
        quiet = cast("NoisyMap", map_).without_noise()
        parts = Farm(**self.parameters).gap(quiet, moves)
        return parts | {N_("Noise"): self.total(quiet, moves) - self.total(map_, moves)}
