from yourturn_engine.games.dominoes.rules import Dominoes

GAME = Dominoes
