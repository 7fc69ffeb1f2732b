def decide(state):
    if state.round % 20 == 1:
        names = {f"{arm} after {sum(state.successes)}" for arm in range(state.arms)}
        state.memory["arm"] = int(next(iter(names))[0])
    if state.round == state.rounds:
        print({"explore", "stay", "best", str(state.memory["arm"])})
    return state.memory["arm"]
