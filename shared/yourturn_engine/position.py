"""Where a round stands, and how any move takes it on. Play and replay both go through here."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import SerializeAsAny

from yourturn_engine import moves
from yourturn_engine.errors import refuse
from yourturn_engine.fair import Dice, digest_with, link_before
from yourturn_engine.game import AnyGame
from yourturn_engine.model import Seat, Stored
from yourturn_engine.replies import Mover
from yourturn_engine.values import Action, Event, State, TookBack


class Tick(Action):
    type: Literal["tick"] = "tick"


class AgreeDraw(Action):
    type: Literal["agree_draw"] = "agree_draw"


class TakeBack(Action):
    type: Literal["take_back"] = "take_back"


# The moves that belong to the room, and that no game lists as legal.
ROOM_ACTIONS = (moves.Resign(), Tick(), AgreeDraw(), TakeBack())
ROOM_ACTION_TYPES = frozenset(map(type, ROOM_ACTIONS))


class Seed(NamedTuple):
    secret: str
    entropy: tuple[str, ...]

    def dice(self, links_digest: str | None = None, position: int = 0) -> Dice:
        entropy = (*self.entropy, links_digest) if links_digest else self.entropy
        return Dice(self.secret, entropy, position)


class Position(Stored):
    state: SerializeAsAny[State]
    dice_position: int
    chains: dict[Seat, str]  # the latest value of each chain that may go on
    links_digest: str | None
    undo: dict[Seat, SerializeAsAny[State]]  # before each seat's move that can be taken back


def opening_position(
    game: AnyGame,
    seed: Seed,
    chained: Sequence[bool],
    points: Sequence[int],
    starter: Seat,
    carry: Sequence[int] | None,
) -> tuple[Position, list[Event]]:
    dice = seed.dice()
    state, events = moves.open_round(game, points, starter, dice, carry)
    chains = {seat: seed.entropy[seat].lower() for seat, is_head in enumerate(chained) if is_head}
    position = Position(
        state=state, dice_position=dice.position, chains=chains, links_digest=None, undo={}
    )
    return position, events


def advance(
    game: AnyGame,
    seed: Seed,
    position: Position,
    seat: Seat | None,
    action: Action,
    number: int,
    by: Mover,
    link: str | None = None,
) -> tuple[Position, list[Event]]:
    """Play the round's move `number`, or refuse it. `seat` is None for the clock."""
    is_the_games = type(action) not in ROOM_ACTION_TYPES
    chains, digest = position.chains, position.links_digest
    in_person = is_the_games and by == "player"
    if link is not None:
        if seat is None or not in_person or chains.get(seat) != link_before(link):
            raise refuse("wrong_link")
        chains, digest = {**chains, seat: link}, digest_with(digest or "", link)
    elif in_person and seat in chains:
        # To choose whether to give a link would be to choose between two throws.
        chains = {other: value for other, value in chains.items() if other != seat}

    dice = seed.dice(digest, position.dice_position)
    state, events = _play(game, position, seat, action, dice, number)
    undo: dict[Seat, State] = {}
    drew_chance = dice.position != position.dice_position
    if game.allows_take_back and is_the_games and seat is not None and not drew_chance:
        undo = {**position.undo, seat: position.state}
    after = position.but(
        state=state, dice_position=dice.position, chains=chains, links_digest=digest, undo=undo
    )
    return after, events


def _play(
    game: AnyGame, position: Position, seat: Seat | None, action: Action, dice: Dice, number: int
) -> tuple[State, list[Event]]:
    state = position.state
    if (seat is None) != (type(action) is Tick):
        raise refuse("not_allowed")
    if seat is None:
        return moves.make_tick(game, state, dice, number)
    if type(action) is AgreeDraw:
        return moves.agree_draw(game, state)
    if type(action) is TakeBack:
        if state.is_over or seat not in position.undo or number >= moves.MOST_MOVES:
            raise refuse("not_allowed")
        return position.undo[seat], [TookBack(seat=seat)]
    return moves.make_move(game, state, seat, action, dice, number)
