# A first strategy for a farm whose blocks deplete. 产出会衰减的农场的第一个策略。
#
# decide is called in every round but the first. 从第 2 轮起，每轮调用一次 decide。
#   "explore"  go to a new block, and pay the fee     换到一个新块，付换块费
#   "stay"     dig this block again, for less         留在当前块，产出比上一轮少
#   "best"     go to the block that now pays most     去现在产出最高的块
#
# state.yields      what each visited block pays next   去过的各块下一次的产出
# state.best_yield  the highest of them                 其中最高的产出
# state.depletion   the part that a round takes away    每挖一轮产出减少的比例
# state.remaining   rounds left, this one included      剩余轮数（含本轮）
# state.cost        the fee for changing block          换块费
# state.dist        the family of this map              本图的分布家族
# state.memory      a dict that lasts for one game      在一局之内保留的字典

# Blocks to look at first. Try others!
# 先探多少块？换个数试试！
K = 10


def decide(state):
    if len(state.yields) < min(K, state.blocks):
        return "explore"
    # Is every move worth its fee? 每次换块都值回换块费吗？
    return "best"
