"""What holds for a game that has a clock, offers, a carry or a grid."""

from yourturn_engine.grid import Grid
from yourturn_engine.moves import agree_draw, make_move, make_tick, open_round, view_of
from yourturn_engine.testing.checks import (
    check_outcome,
    check_places,
    check_result,
    check_storing,
    check_views,
    require,
)
from yourturn_engine.testing.rounds import Moment, clock_runs, open_actions, seeded_dice


def check_clock(moment: Moment) -> None:
    game, number, state, _ = moment
    if not clock_runs(game, state):
        return
    delay, before = game.clock_delay(state), state.model_dump_json()
    require(
        isinstance(delay, int) and delay > 0, "`clock_delay` must be whole milliseconds, over 0"
    )
    require(game.live_only or game.to_act(state), "Only the clock moves, so set `live_only`")
    check_outcome(game, "tick", game.tick(state, seeded_dice(number)))
    once, again = (make_tick(game, state, seeded_dice(number)) for _ in range(2))
    require(once == again, "`tick` has chance in it that is not from the dice")
    require(state.model_dump_json() == before, "`tick` changed the state that it was given")


def check_take_back(moment: Moment) -> None:
    """The room goes back by taking up the earlier state, so that must hold everything."""
    game, number, state, _ = moment
    if not game.allows_take_back:
        return
    before = view_of(game, state, None), open_actions(game, state)
    for seat, action in before[1][:1]:
        make_move(game, state, seat, action, seeded_dice(number))
        after = view_of(game, state, None), open_actions(game, state)
        require(after == before, f"{action!r} leaves a trace outside the state when taken back")


def check_agreed_draw(moment: Moment) -> None:
    game, number, state, _ = moment
    if not game.allows_draw or state.is_over:
        return
    drawn = Moment(game, number + 1, *agree_draw(game, state))
    is_shared = drawn.state.is_over and tuple(state.playing) in game.places(drawn.state)
    require(is_shared, "Those who agree on a draw do not share a place")
    for check in (check_storing, check_views, check_places, check_result):
        check(drawn)


def check_carry(moment: Moment) -> None:
    game, number, state, _ = moment
    carry = game.carry_after(state) if state.is_over else None
    if carry is None:
        return
    require(len(carry) == state.seats, "There is not a carry for each seat")
    opened = open_round(game, game.points_after(state), 0, seeded_dice(number), list(carry))
    check_storing(Moment(game, 0, *opened))


def check_grid(moment: Moment) -> None:
    """The page would silently leave out a piece on a square that the grid does not have."""
    game, _, state, _ = moment
    if not isinstance(grid := getattr(view_of(game, state, None), "grid", None), Grid):
        return
    squares = {square for row in grid.squares for square in row}
    for square in (*grid.pieces, *grid.last):
        require(square in squares, f"The grid marks {square!r}, which is none of its squares")


EXTRA_CHECKS = (check_clock, check_agreed_draw, check_carry, check_grid)
