# A first Node Farm strategy. 节点农场的第一个策略。
#
# decide is called in every round but the first.
# 从第 2 轮起，每轮调用一次 decide。
#   "explore"  go to a new block, and pay the fee   换到一个新块，付换块费
#   "stay"     stay where you are                   留在当前块
#   "best"     go to the best block seen so far     回到见过的最好的块
#
# state.yields      yields of the visited blocks    去过的块的产出
# state.best_yield  the highest of them             其中最高的产出
# state.remaining   rounds left, this one included  剩余轮数（含本轮）
# state.cost        the fee for changing block      换块费
# state.dist        the family of this map          本图的分布家族
# state.memory      a dict that lasts for one game  在一局之内保留的字典

# Blocks to look at before settling. Try others!
# 先探多少块再守？换个数试试！
K = 10


def decide(state):
    if len(state.yields) < min(K, state.blocks):
        return "explore"
    return "best"
