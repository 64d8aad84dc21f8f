from tests.games import ODD_GAMES, TEST_GAMES
from yourturn_engine.games import GAMES

GAMES.update(TEST_GAMES | ODD_GAMES)

from yourturn import cli  # noqa: E402 - the server may read the list of games as it is imported

cli.main()
