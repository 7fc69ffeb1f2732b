"""A strategy's text, with its fitted numbers measured again."""

import json
import math
import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from types import ModuleType

import numpy as np

from engine.games.farm.fitting.calibration import corrections
from engine.games.farm.fitting.rewards import points_gained, share_gained
from engine.games.farm.fitting.stopping import Recipe, fit_network
from engine.games.farm.fitting.training_maps import training_maps
from engine.games.farm.game import Farm
from engine.text import N_, BadInput

MAPS = 30_000
FEWEST_MAPS = 30
# Half the champion's games have the usual length. The rest keep it sound at any other.
LENGTHS = (200, 15, 200, 40, 200, 100, 200, 400, 200, 1000, 200, 3000)
RECIPES = {
    "champion": Recipe(share_gained, LENGTHS, 10_000, 0.03, (2, 12), doubt=0, curiosity=0),
    "champion-points": Recipe(points_gained, (200,), 6000, 0.01, (2, 4), doubt=0.3, curiosity=0.1),
}
NUMBERS = re.compile(
    r"^# Begin fitted numbers: (?P<name>predictor|champion|champion-points)\n"
    r"\w+ = \{(?P<rows>.*?)\}\n# End fitted numbers",
    re.MULTILINE | re.DOTALL,
)


def as_module(source: str) -> ModuleType:
    """Fitting calls a strategy's own functions, so that they are written once."""
    module = ModuleType("strategy")
    exec(source, vars(module))
    return module


def refit(source: str, size: float = 1, progress: Callable[[int, int], None] | None = None) -> str:
    """Only the marked numbers change. `size` scales the maps and the steps."""
    marked = NUMBERS.search(source)
    if not marked:
        raise BadInput(
            "not_fitted",
            N_("This file has no fitted numbers. Give predictor, a champion, or a copy of one."),
        )
    strategy, recipe = as_module(source), RECIPES.get(marked["name"])
    dists = [*Farm.families, None] if recipe else [*Farm.families]
    rows = "\n"
    for done, dist in enumerate(dists):
        if progress:
            progress(done, len(dists))
        maps = training_maps(dist, max(FEWEST_MAPS, round(size * MAPS)))
        if recipe:
            steps = math.ceil(size * recipe.steps)
            table = fit_network(strategy, maps, replace(recipe, steps=steps))
            thousandths = " ".join(map(str, np.rint(1000 * table).astype(int).flat))
            value = "\n".join(['"""', *textwrap.wrap(thousandths, 100), '"""'])
        else:
            value = str(corrections(strategy, maps))
        rows += f"    {json.dumps(dist) if dist else None}: {value},\n"
    return source[: marked.start("rows")] + rows + source[marked.end("rows") :]
