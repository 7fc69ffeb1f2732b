"""The lecture's experiments, for the report."""

from engine.games.bandit.experiments.assistance import off_switch, teaching
from engine.games.bandit.experiments.choices import choice_architecture
from engine.games.bandit.experiments.regret import easy_problem, hard_problem

EXPERIMENTS = (off_switch, teaching, easy_problem, hard_problem, choice_architecture)
