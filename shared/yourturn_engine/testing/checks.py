"""What holds at every moment of every round."""

from collections.abc import Callable, Sequence

from pydantic_core import to_jsonable_python

from yourturn_engine.declaration import UnfitGame, checked_game
from yourturn_engine.errors import Refusal
from yourturn_engine.game import AnyGame, Ended, Event, Level, Won, all_events
from yourturn_engine.model import Seat, plain
from yourturn_engine.moves import bot_action, legal_actions, make_move, view_of
from yourturn_engine.testing.rounds import Moment, SetUp, clock_runs, open_actions, seeded_dice
from yourturn_engine.view_parts import view_parts


class ContractBroken(AssertionError):
    """A game does not keep the contract. The message says how."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ContractBroken(fault)


def check_declaration(kind: type[AnyGame]) -> None:
    try:
        checked_game(kind)
    except UnfitGame as fault:
        raise ContractBroken(f"The server would leave this game out. {fault}") from None


def check_presets(kind: type[AnyGame]) -> None:
    for preset in kind.presets:
        try:
            kind.read_options(preset.options)
        except Refusal as refusal:
            raise ContractBroken(f"The preset {preset.id} is refused: {refusal}") from None


def check_setup(table: SetUp) -> None:
    game, seats, seed = table
    check_outcome(game, "setup", game.setup([0] * seats, seed % seats, seeded_dice(seed)))


def check_outcome(game: AnyGame, method: str, outcome: object) -> None:
    match outcome:
        case (state, [*events]) if isinstance(state, game.state_model):
            if all(isinstance(event, Event) for event in events):
                return
    name = game.state_model.__name__
    raise ContractBroken(f"`{method}` must return a pair: a {name} and a list of events")


def check_answers(moment: Moment) -> None:
    """Comes first, since a wrong shape would fail later, in the engine and far from its cause."""
    game, number, state, _ = moment
    if state.is_over:
        return
    before, dice = state.model_dump_json(warnings=False), seeded_dice(number)
    for seat in state.playing:
        legal = game.legal(state, seat)
        require(isinstance(legal, Sequence), "`legal` must return a list, even if it is empty")
        for action in legal:
            require(type(action) in game.action_models, f"{action!r} is not in `action_models`")
            check_outcome(game, "apply", game.apply(state, seat, action, dice))
    check_outcome(
        game, "resign", game.resign(state, (*game.to_act(state), *state.playing)[0], dice)
    )
    unchanged = state.model_dump_json(warnings=False) == before
    require(unchanged, "A move changed the state that it was given")


def check_who_is_to_act(moment: Moment) -> None:
    game, _, state, _ = moment
    to_act = game.to_act(state)
    require(state.turn == next(iter(to_act), None), "`turn` is not the first of `to_act`")
    require(state.is_over or state.winner is None, "There is a winner mid-round (use `won_by`)")
    is_stuck = not (state.is_over or to_act or clock_runs(game, state))
    require(not is_stuck, "Nobody is to act and no clock runs, yet the round is not over")
    require(len(set(to_act)) == len(to_act), "A seat is to act twice")
    for seat in to_act:
        legal = legal_actions(game, state, seat)
        can_act = any(not action.is_race for action in legal)
        require(can_act, f"Seat {seat} is to act, but cannot (for a draw, set `turn` to None)")


def check_turns_are_taken(moment: Moment) -> None:
    """Moves out of turn are allowed, so only the sign of a `legal` that ignores its seat counts."""
    game, number, state, _ = moment
    if number > 0 or state.turn is None:
        return
    in_turn = set(legal_actions(game, state, state.turn))
    for seat in set(state.playing) - set(game.to_act(state)):
        is_same = set(legal_actions(game, state, seat)) == in_turn
        require(not is_same, f"`legal` offers seat {seat} every move of seat {state.turn}'s turn")


def check_listed_actions(moment: Moment) -> None:
    game, number, state, _ = moment
    listed = open_actions(game, state)
    require(len(set(listed)) == len(listed), "An action is listed twice")
    for seat, action in listed:
        read = game.read_action(action.model_dump(mode="json"))
        require(read == action, f"{action!r} changes on its way through JSON")
        once, again = (make_move(game, state, seat, read, seeded_dice(number)) for _ in range(2))
        require(once == again, f"{action!r} has chance in it that is not from the dice")


def check_storing(moment: Moment) -> None:
    game, _, state, events = moment
    loaded = game.state_model.model_validate(state.model_dump(mode="json", warnings=False))
    require(loaded == state, "The state changes on being stored (is a list given for a tuple?)")
    for event in events:
        is_declared = type(event) in all_events(game.event_models)
        require(is_declared, f"{event.type} is not declared in `event_models`")
        read = game.read_event(event.model_dump(mode="json"))
        require(read == event, f"{event.type} changes on being stored")


def check_views(moment: Moment) -> None:
    game, _, state, _ = moment
    for seat in (None, *range(state.seats)):
        view = view_of(game, state, seat)
        require(type(view) is game.view_model, "A view is not of the declared model")
        told = (view.turn, view.winner, view.out)
        require(told == (state.turn, state.winner, state.out), "A view differs from the state")
        if parts := view_parts(game):
            own = to_jsonable_python(parts.private_view(state, seat))
            sent = plain(view_of(game, state, None)) | own
            require(sent == plain(view), "The view's parts do not make the view")


def check_bot(moment: Moment, seat: Seat, level: Level, so_far: Sequence[Event]) -> None:
    game, number, state, _ = moment
    bot = "bot" if level == "normal" else f"{level} bot"
    action, again = (
        bot_action(game, state, seat, str(number), level=level, events=so_far) for _ in range(2)
    )
    if action is None:
        require(seat not in game.to_act(state), f"The {bot} in seat {seat} stalls")
    else:
        is_legal = action in legal_actions(game, state, seat)
        require(is_legal, f"The {bot} picks {action!r}, which is not one of `legal`")
    require(again == action, f"The {bot} has chance of its own (use `bot_turn`'s `turn.chance`)")


def check_places(moment: Moment) -> None:
    """Places must be valid all along, since any move may be the last."""
    game, _, state, _ = moment
    places = game.places(state)
    ranked = [seat for place in places for seat in place]
    require(all(places), "A place is empty")
    require(sorted(ranked) == list(range(state.seats)), "The places do not hold each seat once")
    place_of = {seat: index for index, place in enumerate(places) for seat in place}
    for team in game.teams_in(state) or ():
        require(len({place_of[seat] for seat in team}) == 1, "Partners do not share a place")
    finishers = [place_of[seat] for seat in game.finish_order(state)]
    require(finishers == sorted(finishers), "Those who finished are not placed in that order")
    leavers = [place_of[seat] for seat in state.out]
    stayers = [place_of[seat] for seat in ranked if seat not in state.out]
    if leavers and stayers:
        require(min(leavers) > max(stayers), "A player who went out is not below those who stayed")


def check_result(moment: Moment) -> None:
    game, _, state, events = moment
    if not state.is_over:
        return
    require(events and type(events[-1]) in (Won, Ended), "The round is over before its first move")
    if state.winner is not None:
        first = game.places(state)[0]
        require(set(game.winners(state)) == set(first), "The winners do not stand alone in first")
    require(len(game.points_after(state)) == state.seats, "There are not points for each seat")


MOMENT_CHECKS: tuple[Callable[[Moment], None], ...] = (
    check_answers,
    check_who_is_to_act,
    check_turns_are_taken,
    check_listed_actions,
    check_storing,
    check_views,
    check_places,
    check_result,
)
