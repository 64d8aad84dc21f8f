"""Draughts on six squares by six, with single jumps that nobody must take. It has no JavaScript."""

from yourturn_engine.game import OpenGame, Options, State, View
from yourturn_engine.grid import Grid, Piece, Step, lettered

SQUARES = lettered(6, 6)
PLACES = {name: (x, y) for y, row in enumerate(SQUARES) for x, name in enumerate(row) if x + y & 1}
NAMES = {place: name for name, place in PLACES.items()}
FAR_ROWS = (0, 5)


class DraughtsState(State):
    men: dict[str, Piece]
    last: tuple[str, ...] = ()


class DraughtsView(View):
    grid: Grid


def steps_of(men, seat):
    """Each step, with the square that it jumps over or None."""
    for source, piece in men.items():
        x, y = PLACES[source]
        for down in ((-1, 1) if piece.kind else (2 * seat - 1,)) if piece.seat == seat else ():
            for across in (-1, 1):
                near, far = (NAMES.get((x + across * n, y + down * n)) for n in (1, 2))
                if near and near not in men:
                    yield Step(source=source, target=near), None
                elif far and far not in men and men[near].seat != seat:
                    yield Step(source=source, target=far), near


class Draughts(OpenGame):
    id, title, min_seats, max_seats = "draughts", "Draughts", 2, 2
    options_model, state_model, view_model = Options, DraughtsState, DraughtsView
    action_models, event_models = (Step,), ()

    def setup(self, points, starter, dice):
        men = {name: Piece(seat=int(y < 2)) for name, (_, y) in PLACES.items() if y not in (2, 3)}
        return DraughtsState(seats=2, turn=starter, men=men), []

    def legal(self, state, seat):
        return [step for step, _ in steps_of(state.men, seat)] if seat == state.turn else []

    def apply(self, state, seat, action, dice):
        last, taken = (action.source, action.target), dict(steps_of(state.men, seat))[action]
        men = {name: one for name, one in state.men.items() if name not in (action.source, taken)}
        king = Piece(seat=seat, kind="king", sign="K")
        is_crowned = PLACES[action.target][1] == FAR_ROWS[seat]
        men[action.target] = king if is_crowned else state.men[action.source]
        state = state.but(men=men, last=last, turn=1 - seat)
        return (state if self.legal(state, 1 - seat) else state.won_by(seat)), []

    def resign(self, state, seat, dice):
        return state.without(seat), []

    def view(self, state, seat):
        grid = Grid(squares=SQUARES, pieces=state.men, last=state.last, checkered=True)
        return DraughtsView(**self.round_fields(state), grid=grid.but(faces_seat=True))

    def bot(self, view, seat, legal):
        jumps = (step for step, taken in steps_of(view.grid.pieces, seat) if taken)
        return next(jumps, legal[0])
