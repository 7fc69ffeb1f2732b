# A Node Farm game. Test it with `nodefarm game check`, and serve it with `nodefarm game add`.
TITLE = {"en": "The secretary problem", "zh": "秘书问题"}
RULES = """
You interview up to {rounds} candidates, one at a time, and see how good each one is.
**Hire** one, which ends the game, or **pass** for good. You score the value of the one
you hire, and 0 if you hire nobody. The scale of the values differs from map to map.
"""
# For each: the default, the lowest, the highest and a label.
PARAMETERS = {"rounds": (100, 2, 1000, "Candidates")}
MOVES = {"hire": "Hire this candidate.", "pass": "See the next one."}
STATE = {"value": "How good this candidate is.", "best": "The best value before this one."}


def play(game, rounds):
    """The hidden side. A strategy sees only what is yielded."""
    scale = 10 ** game.random.uniform(1, 3)
    values = [round(scale * game.random.lognormvariate(0, 1), 2) for _ in range(rounds)]
    game.ceiling = max(values)
    best = 0
    for value in values:
        answer = yield {"value": value, "best": best}
        if answer == "hire":
            game.score = value
            return
        best = max(best, value)


STRATEGIES = {
    "starter": """
K = 5  # How many candidates to look at first. Try others!

def decide(state):
    return "hire" if state.round > K and state.value > state.best else "pass"
""",
    "one-over-e": """
import math

def decide(state):
    is_record = state.round > state.rounds / math.e and state.value > state.best
    return "hire" if is_record or state.remaining == 1 else "pass"
""",
}
BASELINE = "one-over-e"
