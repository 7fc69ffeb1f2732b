"""Tables 9 and 12: the predictor with one thing changed."""

from engine.experiments.section import Finding, Lab, Section
from engine.experiments.tables import family_chart, family_table, leads
from engine.games.farm.experiments.main_result import tournament_table
from engine.games.farm.experiments.paper import (
    FAMILY_MAPS,
    MAIN_MAPS,
    about,
    between,
    claim,
    house,
    luck,
    places_among_rivals,
    predictor_variants,
)
from engine.scoring import points

HALF_CAL = "CAL = {family: [each / 2 for each in row] for family, row in CAL.items()}"
NO_CAL = "CAL = dict.fromkeys(CAL, [1] * len(CAL_SIZES))"
DOUBLE_COST = "COST_MULT = {family: 2 * each for family, each in COST_MULT.items()}"
CAPPED = """
MAX_EXPLORE = dict.fromkeys(["uniform", "normal", "beta"], 25)
MAX_EXPLORE |= dict.fromkeys(["lognormal", "pareto", "bimodal"], 40)
"""
LONGER_BETA = 'MIN_SAMPLE["beta"] = 15'

# g(y) is the chance of a record times its size. These count the chance, and fit only the size.
COUNTED = """
MARGINAL_FAMILIES = (None,)

def estimate(dist, yields, blocks):
    gain, mean, below = ESTIMATES[dist](yields, blocks)
    chance = 1 / (len(yields) + 1)
    return (chance * gain / (1 - below) if below < 1 else 0), mean, 1 - chance
"""
NORMAL_SIZE = f"{COUNTED}\n{NO_CAL}\nESTIMATES = dict.fromkeys(ESTIMATES, normal)"


def variants(lab: Lab) -> Section:
    _ = lab.translate
    [predictor] = house(lab, "predictor")
    changed = half, dear, capped, longer = predictor_variants(
        lab,
        {
            "CAL × 0.5": HALF_CAL,
            "COST_MULT × 2": DOUBLE_COST,
            "MAX_EXPLORE 25 / 40": CAPPED,
            "MIN_SAMPLE (beta) 15": LONGER_BETA,
        },
    )
    lead, share = _("Lead over %(name)s") % {"name": "predictor"}, _("Mean share (percent)")
    per_map = _("Points a map")
    scored = {each.name: points(places_among_rivals(lab, each)) for each in [predictor, *changed]}
    gaps = dict(leads(changed, predictor))
    widest = max(gaps, key=lambda name: abs(gaps[name].mean()))
    return Section(
        _("Variants of the predictor"),
        _("Paper, table %(number)s") % {"number": 9},
        [
            _(
                "One setting changes at a time. Our copy of the paper lacks the table's rows, so "
                "two are our reading of its text: the cost is doubled, and the cap is 25 blocks on "
                "the three light-tailed families and 40 on the others."
            )
        ],
        [tournament_table(lab, [predictor, *changed])],
        [family_chart(_, lead, _("Percentage points"), predictor, gaps.items())],
        [
            claim(about(lab, lead, half.name), -1.0, gaps[half.name], MAIN_MAPS),
            claim(
                about(lab, _("Change in points a map"), half.name),
                -0.17,
                scored[half.name] - scored[predictor.name],
                MAIN_MAPS,
                2,
            ),
            claim(about(lab, share, longer.name), 70.3, longer.percent, MAIN_MAPS),
            claim(about(lab, per_map, longer.name), 7.72, scored[longer.name], MAIN_MAPS, 2),
            claim(about(lab, per_map, capped.name), 7.36, scored[capped.name], MAIN_MAPS, 2),
            Finding(
                _("No more cautious variant has a higher share."),
                all(gaps[t.name].mean() <= luck(gaps[t.name], MAIN_MAPS) for t in (dear, capped)),
                ", ".join(f"{t.name}: {gaps[t.name].mean():+.2f}" for t in (dear, capped)),
            ),
            between(
                about(lab, _("The largest change in share"), widest),
                -1.6,
                1.6,
                gaps[widest],
                MAIN_MAPS,
            ),
        ],
    )


def probability_and_magnitude(lab: Lab) -> Section:
    _ = lab.translate
    [predictor] = house(lab, "predictor")
    changed = counted, normal = predictor_variants(
        lab, {_("Chance counted"): COUNTED, _("Chance counted, size normal"): NORMAL_SIZE}
    )
    lead = _("Lead over %(name)s") % {"name": "predictor"}
    gaps = dict(leads(changed, predictor))
    return Section(
        _("The chance of a record, and its size"),
        _("Paper, table %(number)s") % {"number": 12},
        [
            _(
                "The gain from one more look is the chance of a record times its size. The chance "
                "can be counted as 1/(n+1), whatever the distribution. The second variant also "
                "takes the size from a normal fit, uncorrected, whatever the family."
            )
        ],
        [family_table(_, lead, predictor, gaps.items(), "+.1f")],
        [family_chart(_, lead, _("Percentage points"), predictor, gaps.items())],
        [
            claim(about(lab, lead, counted.name), -0.5, gaps[counted.name], MAIN_MAPS),
            claim(about(lab, lead, normal.name), -6, gaps[normal.name], MAIN_MAPS, 0),
            *(
                claim(
                    about(lab, lead, normal.name, family),
                    theirs,
                    gaps[normal.name][predictor.families[family]],
                    FAMILY_MAPS,
                )
                for family, theirs in (
                    ("normal", 0),
                    ("uniform", -1.8),
                    ("lognormal", -8.7),
                    ("pareto", -10.1),
                    ("bimodal", -13.7),
                )
            ),
        ],
    )
