from engine.games.noisy_farm.game import NoisyFarm

GAME = NoisyFarm
