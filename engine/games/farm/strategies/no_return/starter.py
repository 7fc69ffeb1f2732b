# A first strategy for a farm with no going back. 不能回头的农场的第一个策略。
#
# decide is called in every round but the first. 从第 2 轮起，每轮调用一次 decide。
#   "explore"  leave this block for good, and pay the fee   永远离开当前块，付换块费
#   "stay"     stay where you are                           留在当前块
#
# state.current_yield  what this block pays               当前块的产出
# state.yields         the same for every block seen      见过的各块的产出
# state.best_yield     the highest, even if left behind   其中最高的（可能已经回不去了）
# state.remaining      rounds left, this one included     剩余轮数（含本轮）
# state.cost           the fee for changing block         换块费
# state.depletion      the part lost in a round, or 0     每挖一轮产出减少的比例，不衰减则为 0
# state.dist           the family of this map             本图的分布家族
# state.memory         a dict that lasts for one game     在一局之内保留的字典

# Blocks to look at before any is good enough. Try others!
# 先看多少块再开始挑？换个数试试！
K = 3


def decide(state):
    seen = len(state.yields)
    # Should you be as choosy late in the game? 快结束时还该这么挑剔吗？
    good_enough = seen > K and state.current_yield >= max(state.yields[:K])
    return "stay" if good_enough or seen == state.blocks else "explore"
