"""Seeded random rounds go through our rules and OpenSpiel's, wherever the two rule books agree."""

import re
from random import Random

import pytest

from yourturn_engine.games.dominoes.models import Play
from yourturn_engine.games.dominoes.rules import Dominoes
from yourturn_engine.games.four.rules import Four
from yourturn_engine.games.spades.models import Bid
from yourturn_engine.games.spades.rules import Spades
from yourturn_engine.stepping import LocalRound, rule_book

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for an Intel Mac")
from open_spiel.python.games import block_dominoes  # noqa: E402, F401 - this registers the game

SEEDS = range(150)


def named_actions(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def test_four_in_a_row():
    game, winners = pyspiel.load_game("connect_four"), set()
    for seed in range(600):
        chance, theirs, ours = Random(seed), game.new_initial_state(), LocalRound(rule_book(Four))
        while not theirs.is_terminal():
            seat = theirs.current_player()
            assert [drop.column for drop in ours.legal(seat)] == theirs.legal_actions()
            drop = chance.choice(ours.legal(seat))
            ours.play(seat, drop)
            theirs.apply_action(drop.column)
        assert ours.over
        assert ours.winners == tuple(seat for seat in (0, 1) if theirs.returns()[seat] > 0)
        winners.add(ours.winners)
    assert winners == {(), (0,), (1,)}


def spades_name(action):
    return str(action.tricks or "Nil") if isinstance(action, Bid) else action.card


def test_spades():
    """OpenSpiel lets no spade be led from a hand with another suit, even once they are broken."""
    game = pyspiel.load_game("spades", {"use_mercy_rule": False})
    for seed in SEEDS:
        chance, theirs = Random(seed), game.new_initial_state()
        ours = LocalRound(rule_book(Spades), seed=seed)
        for cards in zip(*ours.state.hands, strict=True):
            for card in cards:
                theirs.apply_action(named_actions(theirs)[card])
        while not theirs.is_terminal():
            seat, state = theirs.current_player(), ours.state
            legal = {spades_name(action): action for action in ours.legal(seat)}
            if state.broken and not state.trick:
                legal = {card: play for card, play in legal.items() if card[0] != "S"} or legal
            assert legal.keys() == named_actions(theirs).keys()
            # Low bids are made, and so bring bags.
            name = chance.choice(list(legal)[: 2 + seed % 13 if state.is_bidding else None])
            ours.play(seat, legal[name])
            theirs.apply_action(named_actions(theirs)[name])
        assert list(ours.view(None).scores) == theirs.returns()


def test_block_dominoes():
    """In OpenSpiel its first seat leads any tile, nobody has to pass, and pips alone decide."""
    game = pyspiel.load_game("python_block_dominoes")
    for seed in SEEDS:
        chance, theirs = Random(seed), game.new_initial_state()
        ours = LocalRound(rule_book(Dominoes, {"draw": False}), seed=seed)
        seats = (ours.state.turn, 1 - ours.state.turn)
        for low, high in (tile for seat in seats for tile in ours.state.hands[seat]):
            theirs.apply_action(named_actions(theirs)[f"Deal ({low}.0, {high}.0)"])
        while not theirs.is_terminal():
            if not isinstance(ours.legal(ours.state.turn)[0], Play):
                ours.play(ours.state.turn, {"type": "pass"})
            seat, ends = seats[theirs.current_player()], ours.state.ends
            # Each is the tile's halves, and then the number that it is laid against.
            listed = named_actions(theirs).items()
            allowed = {tuple(map(int, re.findall(r"(\d)\.0", name))): one for name, one in listed}
            legal = {
                (*play.tile, ends[play.end == "right"]) if ends else play.tile: play
                for play in ours.legal(seat)
            }
            assert legal.keys() == allowed.keys() or not ends
            key = chance.choice(list(legal))
            ours.play(seat, legal[key])
            theirs.apply_action(allowed[key])
        view, returns = ours.view(None), dict(zip(seats, theirs.returns(), strict=True))
        assert (view.score or 0) == max(returns.values())
        if view.score:
            assert returns[view.winner] == view.score
        assert ours.over
