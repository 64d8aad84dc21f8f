"""Three Men's Morris: a declared grid, with no board of its own.

Each places three men, and then moves one a step at a time. Three in a line win.
"""

from yourturn_engine.game import OpenGame, Options, State, View
from yourturn_engine.grid import Grid, Piece, Step, Tap, lettered

SQUARES = lettered(3, 3)
LINES = [*SQUARES, *zip(*SQUARES, strict=True), ("a1", "b2", "c3"), ("a3", "b2", "c1")]
STEPS = sorted({(line[a], line[b]) for line in LINES for a, b in ((0, 1), (1, 0), (1, 2), (2, 1))})


class MorrisState(State):
    men: dict[str, int]
    last: tuple[str, ...] = ()


class MorrisView(View):
    grid: Grid


class Morris(OpenGame):
    id = "morris"
    title = "Three Men's Morris"
    min_seats = 2
    max_seats = 2
    allows_draw = True
    allows_take_back = True

    options_model = Options
    state_model = MorrisState
    view_model = MorrisView
    action_models = (Tap, Step)
    event_models = ()

    def setup(self, points, starter, dice):
        return MorrisState(seats=2, turn=starter, men={}), []

    def legal(self, state, seat):
        if seat != state.turn:
            return []
        free = [square for row in SQUARES for square in row if square not in state.men]
        if len(state.men) < 6:
            return [Tap(square=square) for square in free]
        return [
            Step(source=a, target=b) for a, b in STEPS if state.men.get(a) == seat and b in free
        ]

    def apply(self, state, seat, action, dice):
        last = (action.square,) if isinstance(action, Tap) else (action.source, action.target)
        men = {square: owner for square, owner in state.men.items() if square not in last}
        men[last[-1]] = seat
        state = state.but(men=men, last=last, turn=1 - seat)
        has_line = any(all(men.get(square) == seat for square in line) for line in LINES)
        return (state.won_by(seat) if has_line or not self.legal(state, 1 - seat) else state), []

    def resign(self, state, seat, dice):
        return state.without(seat), []

    def view(self, state, seat):
        pieces = {square: Piece(seat=owner) for square, owner in state.men.items()}
        grid = Grid(squares=SQUARES, pieces=pieces, last=state.last)
        return MorrisView(**self.round_fields(state), grid=grid)

    def bot(self, view, seat, legal):
        return legal[0]

    def bot_turn(self, turn):
        return turn.at_random()
