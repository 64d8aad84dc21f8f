"""Ludo's bot. It weighs each move in squares: those won, those taken, and those put at risk."""

from typing import NamedTuple, TypeAlias

from yourturn_engine.games.ludo.board import (
    BEFORE_START,
    YARD,
    Landing,
    Progress,
    Square,
    Token,
    board_for,
    moved,
    square_of,
)
from yourturn_engine.games.ludo.models import LudoView
from yourturn_engine.model import Seat
from yourturn_engine.places import side_among


class Style(NamedTuple):
    """What a bot thinks things are worth: in squares, or as a share of a token's own worth."""

    leaving_yard: float  # a token in the yard has to wait for a six
    extra_roll: float
    capture: float  # the share of the victim's worth
    later_risk: float  # for each square come, since a token on the track may yet be captured
    threat: tuple[float, float]  # from a rival up to 6 squares behind, and up to 12
    chase: tuple[float, float]  # likewise of a rival ahead, who may move on before it can be hit
    column: tuple[float, ...]  # the extra for each square of the home column, and then home
    shelter: float = 0  # for standing where it cannot be captured
    ambush: float = 0  # and there, for each rival about to pass


NORMAL = Style(20, 4, 1, 0.004, threat=(1 / 6, 1 / 18), chase=(0.3 / 6, 0.3 / 18), column=(0,) * 6)
# Fitted by play against NORMAL. It hunts, lies in wait, and wastes no roll in the home column.
HARD = Style(
    leaving_yard=50,
    extra_roll=15,
    capture=2,
    later_risk=0,
    threat=(0.3, 0.04),
    chase=(0.26, 0.05),
    column=(17, 15.7, 14.4, 13.1, 11.8, 16.5),
    shelter=0.035,
    ambush=5,
)
# In a quick game, how much the tokens behind the leading ones count.
RESERVE = 0.3
# With `must_capture`, the first capture opens the way home.
FIRST_CAPTURE = 60


class Runner(NamedTuple):
    """A token on the track."""

    square: Square
    progress: Progress
    reach: int  # how many squares of the track still lie ahead of it


Rival: TypeAlias = Runner


def best_token(view: LudoView, seat: Seat, needed_home: int, style: Style = NORMAL) -> Token:
    judge = _Judge(view, seat if view.owner is None else view.owner, needed_home, style)
    return max(view.landings, key=judge.score).token


class _Judge:
    def __init__(self, view: LudoView, owner: Seat, needed_home: int, style: Style) -> None:
        self._style = style
        self._view = view
        self._owner = owner
        self._needed_home = needed_home
        self._board = board_for(len(view.tokens))
        self._capture_bonus = FIRST_CAPTURE if owner in view.must_capture else 0
        side = side_among(view.teams, owner)
        self._rivals = {
            (other, token): runner
            for other, theirs in enumerate(view.tokens)
            for token, progress in enumerate(theirs)
            if other not in side and (runner := self._runner(other, progress))
        }

    def score(self, landing: Landing) -> float:
        """How well the tokens' owner would stand after the move."""
        view = self._view
        own = moved(view.tokens, self._owner, landing.token, landing.end)[self._owner]
        taken = {(piece.seat, piece.token) for piece in landing.captures}
        rivals = [rival for piece, rival in self._rivals.items() if piece not in taken]
        score = sum(self._worth(view.tokens[other][token]) for other, token in taken)
        score *= self._style.capture
        if taken:
            score += self._capture_bonus
        if taken or landing.end == self._board.home:
            score += self._style.extra_roll
        for rank, progress in enumerate(sorted(own, reverse=True)):
            score += self._worth(progress) * (1 if rank < self._needed_home else RESERVE)
            if runner := self._runner(self._owner, progress):
                exposed = runner.square not in view.safe and own.count(progress) == 1
                score += self._outlook(runner, exposed, rivals)
        return score

    def _runner(self, seat: Seat, progress: Progress) -> Runner | None:
        square = square_of(self._view.starts[seat], progress, self._board)
        if square is None:
            return None
        goes_round = seat in self._view.must_capture
        reach = self._board.track if goes_round else self._board.last_on_track - progress
        return Runner(square, progress, reach)

    def _outlook(self, runner: Runner, exposed: bool, rivals: list[Rival]) -> float:
        """What a token may win from rivals ahead, less what it may lose to any behind."""
        style = self._style
        risk = style.later_risk * runner.progress - (0 if exposed else style.shelter)
        gain = 0.0
        for rival in rivals:
            if exposed:
                risk += self._if_in_range(rival, runner, style.threat)
            elif rival.square == runner.square:
                gain += style.ambush
            elif runner.reach > 2:
                gain += self._if_in_range(rival, runner, (style.ambush, style.ambush))
            if rival.square not in self._view.safe:
                prize = self._worth(rival.progress) + self._capture_bonus
                gain += self._if_in_range(runner, rival, style.chase) * prize
        return gain - risk * self._worth(runner.progress)

    def _if_in_range(self, hunter: Runner, target: Runner, values: tuple[float, float]) -> float:
        """The first value if one roll could land `hunter` on `target`, and the second if two."""
        distance = (target.square - hunter.square) % self._board.track
        return values[distance > 6] if 0 < distance <= min(12, hunter.reach) else 0

    def _worth(self, progress: Progress) -> float:
        if progress == YARD:
            return 0
        into_column = progress - self._board.last_on_track - 1
        extra = self._style.column[into_column] if into_column >= 0 else 0
        return self._style.leaving_yard + extra + (-1 if progress == BEFORE_START else progress)
