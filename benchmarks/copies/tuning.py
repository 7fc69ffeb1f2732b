"""Model-written copies, on which the method's constants were chosen: (original, how, disguise)."""

from benchmarks.copies.disguises import chain, edited, hidden, more_looks, renamed

COPIES = {
    "farm": [
        ("champion", "renamed", renamed),
        ("champion", "nudged a little", edited(("units > 0", "units > 0.1"))),
        ("champion", "nudged", edited(("units > 0", "units > -0.3"))),
        ("champion", "nudged far", edited(("units > 0", "units > 0.5"))),
        ("champion", "one more look", more_looks(1)),
        ("champion", "nudged, a look", chain(edited(("s > 0", "s > 0.2")), more_looks(1), hidden)),
        ("champion-points", "nudged", edited(("units > 0", "units > 0.25"))),
        ("champion-points", "two more looks", more_looks(2)),
        ("predictor", "nudged", edited(("* gain + mean", "* 1.15 * gain + mean"))),
        ("predictor", "uncalibrated", edited(("later * correction(dist, seen)", "later"))),
        ("predictor", "other samples", edited((": 10,", ": 12,"), (": 25,", ": 22,"))),
        ("predictor", "one more look", chain(more_looks(1), hidden)),
        ("threshold", "nudged", chain(edited(("= 2.0", "= 2.1"), ("= 60", "= 62")), hidden)),
        ("marginal", "one more look", chain(more_looks(1), hidden)),
        ("median-ratio", "nudged", chain(edited(("1.7", "1.75"), ("5.0", "4.8")), hidden)),
        ("top-gap", "nudged", chain(edited(("/ 3 *", "/ 2.8 *")), hidden)),
        ("exponential-tail", "one more look", chain(more_looks(1), hidden)),
        ("spread-over-n", "nudged", chain(edited(("0.6", "0.62")), hidden)),
        ("z-score", "nudged", chain(edited(("2.2", "2.3"), ("12", "11")), hidden)),
        ("paper-model", "nudged", chain(edited(("> 2 *", "> 1.8 *")), hidden)),
        ("grid-bayes", "nudged", chain(edited(("3 * y", "2.7 * y")), hidden)),
        ("patience", "nudged", edited(("18", "19"))),
    ],
    "noisy-farm": [
        ("one-step", "hidden", hidden),
        ("one-step", "nudged", edited(("= 0.65", "= 0.7"))),
        (
            "one-step",
            "all nudged",
            edited(("= 0.65", "= 0.6"), ("= 1.5", "= 1.4"), ("= 5 ", "= 6 ")),
        ),
        ("one-step", "one more look", more_looks(1)),
        ("shrunk", "nudged", chain(edited(("/ 6", "/ 5")), hidden)),
    ],
    "bandit": [
        ("moss", "nudged", chain(edited(("0.5 *", "0.48 *")), hidden)),
        ("mean-plus-deviations", "nudged", chain(edited(("+ 2 *", "+ 2.05 *")), hidden)),
    ],
}
