"""The distribution predictor (分布预测模型), the paper's main model. Paper, section 4.

With best yield y, fee c and L rounds left, it explores while one more look pays (rule 1):

    (L - 1) * CAL * g(y) + E[X] - y  >  COST_MULT * c * (1 + P(X < y))

X is a new block's yield and g(y) = E[max(X - y, 0)]. Each family estimates them in its own way.
"""

import math
from functools import cache
from statistics import NormalDist, median

# Section 4.4.
MIN_SAMPLE = {"uniform": 10, "normal": 10, "beta": 10, "lognormal": 15, "pareto": 25, "bimodal": 10}
COST_MULT = {"uniform": 1, "normal": 0.5, "beta": 1, "lognormal": 1.5, "pareto": 0.5, "bimodal": 1}
MAX_EXPLORE = dict.fromkeys(MIN_SAMPLE, math.inf)
MARGINAL_FAMILIES = ("uniform", None)  # None: the family is not announced (section 7.3).
UNANNOUNCED_SAMPLE = 20
TRUNCATE = True

# A fit to a sample makes the tail beyond it look thin. CAL corrects g(y), by sample size (4.3).
CAL_SIZES = (6, 8, 10, 15, 20, 30, 50, 80)
# Begin fitted numbers: predictor
CAL = {
    "uniform": (0.73, 0.79, 0.84, 0.89, 0.93, 0.94, 0.96, 0.95),
    "normal": (1.42, 1.38, 1.36, 1.31, 1.27, 1.23, 1.18, 1.14),
    "beta": (1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5),
    "lognormal": (0.86, 0.95, 1.0, 1.09, 1.15, 1.2, 1.3, 1.4),
    "pareto": (0.93, 0.95, 0.96, 0.97, 0.97, 0.99, 1.06, 1.18),
    "bimodal": (0.97, 0.97, 0.97, 0.98, 1.0, 1.03, 1.1, 1.14),
}
# End fitted numbers

NORMAL = NormalDist()
GOLD_SHARES = [0.02 + 0.06 * step / 29 for step in range(30)]
BETA_SHAPES = [(1.2 + 1.3 * step / 4, b) for step in range(5) for b in range(4, 11)]
BETA_SCALES = [1.02 + 1.18 * step / 8 for step in range(9)]  # Over the best yield.


# With known parameters, each `*_tail` gives g(y), E[X] and P(X < y).


def uniform_tail(y, low, high):
    inside = min(max(y, low), high)
    gain = (high - inside) ** 2 / (2 * (high - low)) + max(low - y, 0)
    return gain, (low + high) / 2, (inside - low) / (high - low)


def normal_tail(y, mean, deviation):
    z = (y - mean) / deviation
    return deviation * (NORMAL.pdf(z) - z * NORMAL.cdf(-z)), mean, NORMAL.cdf(z)


def lognormal_tail(y, mu, sigma, blocks):
    """Like `pareto_tail`, it counts nothing above the yield that half a block should pass."""
    mean = math.exp(mu + sigma**2 / 2)

    def excess(z):
        return mean * NORMAL.cdf(sigma - z) - math.exp(mu + sigma * z) * NORMAL.cdf(-z)

    z = (math.log(y) - mu) / sigma
    beyond = excess(NORMAL.inv_cdf(1 - 1 / (2 * blocks))) if TRUNCATE else 0
    return max(excess(z) - beyond, 0), mean, NORMAL.cdf(z)


def pareto_tail(y, least, alpha, blocks):
    def excess(x):
        return x * (least / x) ** alpha / (alpha - 1)

    beyond = excess(least * (2 * blocks) ** (1 / alpha)) if TRUNCATE else 0
    return max(excess(y) - beyond, 0), least * alpha / (alpha - 1), 1 - (least / y) ** alpha


def bimodal_tail(y, scale, gold_share, gold_yield):
    ordinary = uniform_tail(y, 0.5 * scale, 1.5 * scale)
    gold = uniform_tail(y, 0.8 * gold_yield, 1.2 * gold_yield)
    return tuple(o + gold_share * (g - o) for o, g in zip(ordinary, gold, strict=True))


def beta_tail(y, scale, a, b):
    """By the midpoint rule over the yields above y."""
    width = max(1 - y / scale, 0) / 14
    unit = width / math.exp(log_beta(a, b))
    gain = above = 0
    for step in range(14 if width else 0):
        x = 1 - (step + 0.5) * width
        chance = unit * x ** (a - 1) * (1 - x) ** (b - 1)
        gain += chance * (scale * x - y)
        above += chance
    return gain, scale * a / (a + b), 1 - above


def log_beta(a, b):
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


# From a sample, each family's function estimates the same three at its best yield (section 4.2).


def uniform(yields, blocks):
    """Averaged over the posterior of the upper bound, from the prior 1/S."""
    n, y = len(yields), max(yields)
    return y / (n**2 - 1), n / (n - 1) * y / 2, n / (n + 1)


def normal(yields, blocks):
    mean, deviation = mean_and_deviation(yields)
    return normal_tail(max(yields), mean, deviation * math.sqrt(1 + 1 / len(yields)))


def lognormal(yields, blocks):
    mu, sigma = mean_and_deviation(list(map(math.log, yields)))
    return lognormal_tail(max(yields), mu, sigma, blocks)


def pareto(yields, blocks):
    """The likeliest exponent, drawn to the middle of its range as if by five more blocks."""
    n, least = len(yields), min(yields)
    spread = sum(map(math.log, yields)) - n * math.log(least)
    alpha = (n + 5) / (spread + 5 / 2.15)
    return pareto_tail(max(yields), least, min(max(alpha, 1.3), 3), blocks)


def bimodal(yields, blocks):
    """The share of gold is its posterior mean, which stays above 0 while none has been seen."""
    scale = median(yields)
    gold = [value for value in yields if value > 2 * scale]
    found, missed = len(gold), len(yields) - len(gold)
    weights = normalised([found * math.log(p) + missed * math.log(1 - p) for p in GOLD_SHARES])
    gold_yield = sum(gold) / found if gold else 4.5 * scale
    return bimodal_tail(max(yields), scale, average(GOLD_SHARES, weights), gold_yield)


def beta(yields, blocks):
    """Every model of a grid counts by its likelihood: the likeliest alone hugs the best yield."""
    n, y = len(yields), max(yields)
    norms, tails = beta_grid()
    logs = sum(map(math.log, yields))
    fits = []
    for scale in BETA_SCALES:
        top = scale * y
        low = logs - n * math.log(top)
        high = sum([math.log(1 - value / top) for value in yields])
        base = n * math.log(scale) + low + high
        fits += [a * low + b * high - n * norm - base for a, b, norm in norms]
    weights = normalised(fits)
    gain, mean, below = (average(column, weights) for column in tails)
    return y * gain, y * mean, below


@cache
def beta_grid():
    """In units of the best yield the models' tails never change, so they are worked out once."""
    tails = [beta_tail(1, scale, a, b) for scale in BETA_SCALES for a, b in BETA_SHAPES]
    return [(a, b, log_beta(a, b)) for a, b in BETA_SHAPES], list(zip(*tails, strict=True))


def mean_and_deviation(values):
    mean = sum(values) / len(values)
    deviation = math.dist(values, [mean] * len(values)) / math.sqrt(len(values) - 1)
    return mean, max(deviation, 1e-9)


def normalised(log_weights):
    highest = max(log_weights)
    weights = [math.exp(each - highest) for each in log_weights]
    total = sum(weights)
    return [weight / total for weight in weights]


def average(values, weights):
    return sum(map(float.__mul__, weights, values))


ESTIMATES = {each.__name__: each for each in (uniform, normal, beta, lognormal, pareto, bimodal)}


def estimate(dist, yields, blocks):
    """g(y), E[X] and P(X < y) at the best of two or more yields, before any correction."""
    return ESTIMATES[dist](yields, blocks)


def correction(dist, seen):
    """CAL, read along straight lines between its sample sizes."""
    row = CAL[dist]
    for at in range(1, len(row)):
        if seen <= CAL_SIZES[at]:
            part = max(seen - CAL_SIZES[at - 1], 0) / (CAL_SIZES[at] - CAL_SIZES[at - 1])
            return row[at - 1] + part * (row[at] - row[at - 1])
    return row[-1]


def worth_a_look(state):
    dist, yields, y = state.dist, state.yields, state.best_yield
    seen, later = len(yields), state.remaining - 1
    if seen >= min(state.blocks, MAX_EXPLORE.get(dist, math.inf)):
        return False
    if seen < max(2, MIN_SAMPLE.get(dist, UNANNOUNCED_SAMPLE)):
        return True
    if dist in MARGINAL_FAMILIES:  # The rule of section 3.
        gain = (y - sorted(yields)[-2]) / (seen + 1)
        return later * gain > y - sum(yields) / seen + 2 * state.cost
    gain, mean, below = estimate(dist, yields, state.blocks)
    fees = COST_MULT[dist] * state.cost * (1 + below)
    return later * correction(dist, seen) * gain + mean - y > fees


def decide(state):
    # Holding shows nothing new and leaves fewer rounds, so the answer is cached (section 4.4).
    if state.memory.get("settled"):
        return "stay"
    if worth_a_look(state):
        return "explore"
    state.memory["settled"] = True
    return "best"
