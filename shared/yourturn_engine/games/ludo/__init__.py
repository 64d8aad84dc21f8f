from yourturn_engine.games.ludo.rules import Ludo

GAME = Ludo
