from __future__ import annotations

import random
from dataclasses import asdict, dataclass, field


@dataclass
class Plan:
    looks: int = field(default_factory=lambda: random.randint(3, 12))
    tried: list[int] = field(default_factory=list)


def decide(state):
    if state.round % 50 == 2:
        state.memory["plan"] = Plan()
    plan = state.memory["plan"]
    if state.round == state.rounds:
        print(Plan(plan.looks), asdict(plan))
    if len(plan.tried) < plan.looks:
        plan.tried.append(len(state.yields))
        return "explore"
    return "best"
