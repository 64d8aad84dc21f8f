"""Ludo's bot. It weighs each move in squares: those won, those taken, and those put at risk."""

from typing import TypeAlias

from yourturn_engine.games.ludo.board import (
    HOME,
    LAST_ON_TRACK,
    SAFE,
    TRACK,
    YARD,
    Landing,
    Progress,
    Square,
    Token,
    moved,
    square_of,
)
from yourturn_engine.games.ludo.models import LudoView
from yourturn_engine.model import Seat

# A token in the yard has to wait for a six, which is worth about this many squares.
LEAVING_YARD = 20
EXTRA_ROLL = 4
# A token on the open track may yet be captured, and the further on, the more is lost.
LATER_RISK = 0.004
# A rival ahead may move on before it can be hit.
CHASE = 0.3
# In a quick game, how much the tokens behind the leading ones count.
RESERVE = 0.3

# A rival token: its seat's start, and its progress.
Rival: TypeAlias = tuple[Square, Progress]


def best_token(view: LudoView, seat: Seat, needed_home: int) -> Token:
    return max(view.landings, key=lambda landing: _score(view, seat, landing, needed_home)).token


def _score(view: LudoView, seat: Seat, landing: Landing, needed_home: int) -> float:
    """How well `seat` would stand after the move."""
    own = moved(view.tokens, seat, landing.token, landing.end)[seat]
    taken = {(piece.seat, piece.token) for piece in landing.captures}
    rivals = [
        (view.starts[other], progress)
        for other, theirs in enumerate(view.tokens)
        for token, progress in enumerate(theirs)
        if other != seat and 0 <= progress <= LAST_ON_TRACK and (other, token) not in taken
    ]
    score = sum(_worth(view.tokens[other][token]) for other, token in taken)
    if taken or landing.end == HOME:
        score += EXTRA_ROLL
    for rank, progress in enumerate(sorted(own, reverse=True)):
        score += _worth(progress) * (1 if rank < needed_home else RESERVE)
        square = square_of(view.starts[seat], progress)
        if square is not None:
            exposed = square not in SAFE and own.count(progress) == 1
            score += _outlook(square, progress, exposed, rivals)
    return score


def _worth(progress: Progress) -> float:
    return 0 if progress == YARD else LEAVING_YARD + progress


def _outlook(square: Square, progress: Progress, exposed: bool, rivals: list[Rival]) -> float:
    """What a token on the track may win from rivals ahead, less what it may lose to any behind."""
    risk = LATER_RISK * progress
    prey = 0.0
    for start, rival in rivals:
        rival_square = (start + rival) % TRACK
        if exposed:
            risk += _chance_to_hit(rival, (square - rival_square) % TRACK)
        if rival_square not in SAFE:
            prey += _chance_to_hit(progress, (rival_square - square) % TRACK) * _worth(rival)
    return CHASE * prey - risk * _worth(progress)


def _chance_to_hit(progress: Progress, distance: int) -> float:
    """Roughly how likely a token is to land `distance` squares on before its target has gone."""
    if distance == 0 or distance > 12 or progress + distance > LAST_ON_TRACK:
        return 0
    return 1 / 6 if distance <= 6 else 1 / 18
