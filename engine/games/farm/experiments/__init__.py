"""The paper's experiments, in its own order."""

from engine.games.farm.experiments.baselines import baselines, switching
from engine.games.farm.experiments.commit import k_curve, oracle_gap
from engine.games.farm.experiments.informed import cost_of_estimation
from engine.games.farm.experiments.main_result import main_result
from engine.games.farm.experiments.maxima import expected_maxima
from engine.games.farm.experiments.settings import horizons, unannounced_family
from engine.games.farm.experiments.tail_bias import tail_bias
from engine.games.farm.experiments.variants import probability_and_magnitude, variants

EXPERIMENTS = (
    expected_maxima,
    k_curve,
    oracle_gap,
    baselines,
    tail_bias,
    main_result,
    variants,
    unannounced_family,
    horizons,
    switching,
    probability_and_magnitude,
    cost_of_estimation,
)
