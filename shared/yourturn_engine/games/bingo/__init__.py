from yourturn_engine.games.bingo.rules import Bingo

GAME = Bingo
