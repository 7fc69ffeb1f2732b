from engine.games.bandit.game import Bandit

GAME = Bandit
