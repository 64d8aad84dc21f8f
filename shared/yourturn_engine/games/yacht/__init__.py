from yourturn_engine.games.yacht.rules import Yacht

GAME = Yacht
