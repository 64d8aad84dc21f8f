from yourturn_engine.games.uno.rules import Uno

GAME = Uno
