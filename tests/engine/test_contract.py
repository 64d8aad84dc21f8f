"""What holds for every game. A new game inherits all of this by being listed."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.engine.playing import LONGEST_ROUND, open_actions, seeded_dice
from tests.engine.rooms import KEYS, Club, Session
from yourturn_engine.errors import Refusal
from yourturn_engine.games import GAMES
from yourturn_engine.model import encode
from yourturn_engine.moves import bot_action, make_move, view_of
from yourturn_engine.records.replay import replay, verify
from yourturn_engine.testing import set_up

pytestmark = pytest.mark.parametrize("name", GAMES)


def seeded(examples):
    def decorate(test):
        # A seed does not shrink to anything simpler, so shrinking would only take time.
        phases = [Phase.generate]
        options = settings(max_examples=examples, derandomize=True, deadline=None, phases=phases)
        return options(given(data=st.data())(test))

    return decorate


def set_ups(name):
    """Arguments for a `Session` of one game."""

    def arguments(seed):
        game, seats, _ = set_up(GAMES[name], seed)
        return {"game": name, "seats": seats, "options": game.options.model_dump(), "seed": seed}

    return st.integers(0, 2**32).map(arguments)


def step(session):
    """Any legal action, or else the clock's."""
    if listed := open_actions(session.round.rules, session.state):
        session.act(*session.chance.choice(listed))
    else:
        session.wait_for_deadline()


def moments(data, name, resigning=0.002, every=1):
    """Plays one round at random through a room, yielding the session along the way."""
    session = Session(**data.draw(set_ups(name))).start()
    for count in range(LONGEST_ROUND):
        over = session.status == "finished"
        if over or count % every == 0:
            yield session
        if over:
            return
        if session.chance.random() < resigning:
            session.send(KEYS[session.chance.choice(session.state.playing)], "resign")
        else:
            step(session)
    pytest.fail("The round did not end")


@seeded(12)
def test_every_listed_action_is_accepted_and_leaves_the_old_state_alone(name, data):
    for session in moments(data, name, every=5):
        before = encode(session.round)
        listed = open_actions(session.round.rules, session.state)
        assert len(set(listed)) == len(listed)
        for seat, action in listed:
            make_move(session.round.rules, session.state, seat, action, seeded_dice(0))
        assert encode(session.round) == before


@seeded(8)
def test_any_other_action_is_refused_and_draws_no_dice(name, data):
    seen, dice = {}, seeded_dice(0)
    for session in moments(data, name, every=7):
        listed = open_actions(session.round.rules, session.state)
        seen.update({action: None for _, action in listed})
        for seat in range(session.state.seats):
            for action in list(seen)[-12:]:
                if (seat, action) not in listed:
                    with pytest.raises(Refusal):
                        make_move(session.round.rules, session.state, seat, action, dice)
    assert dice.position == 0


@seeded(3)
def test_a_room_survives_saving_and_loading(name, data):
    arguments = data.draw(set_ups(name))
    club = Club(people=arguments.pop("seats"), **arguments).start()
    for _ in range(150):
        if club.status == "playing":
            step(club)
            loaded = club.read_back()
            assert loaded == club.whole
            club.whole = loaded


@seeded(15)
def test_play_ends_and_its_record_replays_to_the_same_end(name, data):
    *_, session = moments(data, name, every=LONGEST_ROUND)
    assert session.state.winner in (None, *session.state.playing)
    assert session.state.is_over
    verify(session.record())
    assert replay(session.record(), 0)[-1].view == view_of(session.round.rules, session.state, 0)


@seeded(25)
def test_the_turn_always_rests_with_a_player_who_can_act(name, data):
    for session in moments(data, name, resigning=0.05):
        if session.state.turn is not None:
            assert session.state.turn in session.state.playing
            assert len(session.state.playing) >= min(2, session.state.seats)
            assert any(not action.is_race for action in session.legal(session.state.turn))


@seeded(10)
def test_a_bot_picks_a_legal_action_and_never_stalls_its_turn(name, data):
    for session in moments(data, name, every=3):
        for seat in range(session.state.seats):
            action = bot_action(session.round.rules, session.state, seat)
            assert action in session.legal(seat) or (action is None and seat != session.state.turn)


@seeded(6)
def test_what_is_sent_is_declared_and_an_open_game_hides_nothing(name, data):
    game = GAMES[name]
    for session in moments(data, name, every=3):
        watched = session.state_for(None)
        assert watched.legal == []
        for seat in range(session.state.seats):
            sent = session.state_for(seat)
            assert type(sent.view) is game.view_model
            assert all(game.read_event(event.model_dump()) == event for event in sent.events)
            assert session.round.setup.seed.secret.encode() not in encode(sent)
            if not game.has_secrets:
                assert (sent.view, sent.events) == (watched.view, watched.events)


@seeded(25)
def test_whoever_remains_can_bring_any_round_to_an_end(name, data):
    """Others may be gone for good, or have left a tab open and walked away."""
    session = Session(
        **data.draw(set_ups(name)), turn_seconds=data.draw(st.sampled_from([None, 30]))
    )
    session.start()
    for _ in range(data.draw(st.integers(0, 60))):
        if session.status == "playing":
            stir(session)
    me = data.draw(st.integers(0, session.state.seats - 1))
    session.present = data.draw(st.sets(st.sampled_from(KEYS)))
    session.arrive(KEYS[me])

    for _ in range(LONGEST_ROUND):
        if session.status != "playing":
            break
        turn = session.state.turn
        if turn == me:
            session.move()
        elif turn is None or session.round.is_automated(turn) or session.table.turn_seconds:
            session.wait_for_deadline()
        else:
            session.now += 60_000
            session.send(KEYS[me], "stand_in", seat=turn)
    assert session.status == "finished"
    verify(session.record())


def stir(session):
    seat = session.chance.choice(session.state.playing)
    luck = session.chance.random()
    if luck < 0.03:
        session.send(KEYS[seat], "resign")
    elif luck < 0.1 and session.state.seats > 1 and not session.round.is_automated(seat):
        session.present.discard(KEYS[seat])
        session.send(KEYS[seat - 1 if seat else 1], "stand_in", seat=seat)
    elif luck < 0.15:
        session.arrive(KEYS[seat])
    else:
        step(session)
