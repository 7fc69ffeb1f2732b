# A first strategy for the noisy farm. 波动农场的第一个策略。
#
# A dig pays the block's yield, give or take some luck. 每次挖到的是该块的产出加上随机波动。
# decide is called in every round but the first. 从第 2 轮起，每轮调用一次 decide。
#   "explore"  go to a new block, and pay the fee   换到一个新块，付换块费
#   "stay"     dig this block again                 留在当前块再挖一次
#   "best"     go to the best observed mean         去平均产出最高的块
#   3          go to block 3 of state.yields        去 state.yields 里下标为 3 的块
#
# state.yields      each visited block's mean dig   去过的各块的平均产出
# state.counts      how often each has been dug     各块挖过的次数
# state.noise       the luck's size: 0.3 is ±30%    波动的大小，0.3 即上下约 30%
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
    # Is the best mean just one lucky dig? 最高的平均值会不会只是一次好运？
    return "best"
