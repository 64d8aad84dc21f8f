from yourturn_engine.games.four.rules import Four

GAME = Four
