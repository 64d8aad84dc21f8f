"""The referee's rules about results: each is filed once, and all that is counted agrees."""

import json
from collections import Counter


class ResultRules:
    def __init__(self, referee, bugs):
        self._require, self._figures, self._bugs = referee.require, referee.figures, bugs
        self._results = {}  # by room and round
        self._wins = Counter()  # by room and member

    def see_round(self, write, number, before, after, entries):
        code, filed = write.code, write.history.get(("round", number))
        has_ended = before is not None and not before.is_over and (not after or after.is_over)
        endings = [entry for entry in entries if "winner" in entry]
        once = has_ended == bool(filed) == len(endings)
        self._require(once, "a round's end and its result are one write", code, number)
        if not (once and has_ended):
            return
        result = self._results[code, number] = json.loads(filed)
        self._wins.update((code, who) for who in result["winners"])
        played = sorted(who for place in result["places"] for who in place)
        self._require(played == sorted(before.setup.roster), "a result is its roster's", code)
        if endings[0]["ended_early"]:
            self._figures["rounds abandoned"] += 1
            rule = "a round is abandoned only if its own rules or view failed"
            self._require(self._bugs.is_fatal(before.state), rule, code)

    def see_write(self, old, new):
        counted = {who: wins for (code, who), wins in self._wins.items() if code == new.code}
        agree = all(new.wins.get(who, 0) == counted.get(who, 0) for who in new.members)
        self._require(agree, "wins agree with the history", new.code)
        if old.tournament and not old.tournament.is_over:
            self._judge_tournament(new.code, old.tournament, new.tournament)

    def _judge_tournament(self, code, old, new):
        """Nobody here calls one off."""
        self._require(new and new.entrants == old.entrants, "a tournament is not lost", code)
        for earlier, later in zip(old.stages, new.stages if new else (), strict=False):
            for was, heat in zip(earlier, later, strict=True):
                if was.places is not None:
                    self._require(heat == was, "a heat is decided once", code)
                elif heat.round:
                    self._judge_heat(code, heat)
                self._figures["walkovers"] += len(heat.absent) - len(was.absent)
        if new and new.is_over:
            self._figures[f"tournaments won: {new.format}"] += new.winner is not None

    def _judge_heat(self, code, heat):
        self._figures["heats played"] += 1
        places = self._results[code, heat.round]["places"]
        ranks = {who: rank for rank, place in enumerate(places) for who in place}
        in_order = [ranks[who] for place in heat.places for who in place]
        self._require(in_order == sorted(in_order), "a heat goes by its result", code, heat)
