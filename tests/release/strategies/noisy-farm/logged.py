import logging
import random
import sys

logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s %(message)s")
log = logging.getLogger("digger")


def decide(state):
    if state.round == 2:
        state.memory["looks"] = random.randint(5, 60)
        log.info("will look at %d", state.memory["looks"])
        log.debug("below the level")
    if state.round == 100:
        print("half way", file=sys.stderr)
        logging.warning("best is %d", state.best_index)
    return "explore" if len(state.yields) < state.memory["looks"] else "best"
