from engine.games.farm.game import Farm

GAME = Farm
