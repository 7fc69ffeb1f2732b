# A first bandit strategy. 多臂老虎机的第一个策略。
#
# decide is called in every round, and returns an arm: 0 to state.arms - 1.
# 每轮调用一次 decide，返回要拉的臂：0 到 state.arms - 1。
#
# state.arms       the number of arms              臂的个数
# state.counts     how often each arm was pulled   各臂拉过的次数
# state.successes  how often each arm paid         各臂成功的次数
# state.round      this round, counted from 1      当前是第几轮（从 1 开始）
# state.remaining  rounds left, this one included  剩余轮数（含本轮）
# state.memory     a dict that lasts for one game  在一局之内保留的字典

# Pulls of each arm before settling. Try others!
# 每个臂先试几次再守？换个数试试！
K = 2


def decide(state):
    for arm in range(state.arms):
        if state.counts[arm] < K:
            return arm
    rates = [state.successes[arm] / state.counts[arm] for arm in range(state.arms)]
    return rates.index(max(rates))
