from yourturn_engine.games.snakes.rules import Snakes

GAME = Snakes
