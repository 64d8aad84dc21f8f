from yourturn_engine.games.spades.rules import Spades

GAME = Spades
