import copy
import hashlib
import hmac

from tests.engine.rooms import KEYS, Session
from yourturn_engine.fair import Dice

SECRET = bytes(range(32))
ENTROPY = ["AB" * 16, "cd" * 16]


def block(index, secret=SECRET, entropy=ENTROPY):
    message = ":".join([*entropy, str(index)]).encode()
    return int(hmac.new(secret, message, hashlib.sha256).hexdigest()[:16], 16)


def test_each_roll_is_the_next_block_of_the_stream():
    dice = Dice(SECRET.hex(), ENTROPY)
    assert [dice.roll() for _ in range(50)] == [block(index) % 6 + 1 for index in range(50)]


def test_a_block_that_would_bias_the_result_is_passed_over():
    bound = 2**63 + 1
    fair = [value for value in map(block, range(40)) if value < bound]
    dice = Dice(SECRET.hex(), ENTROPY)
    assert len(fair) < 40
    assert [dice.below(bound) for _ in fair] == fair


def test_a_shuffle_swaps_from_the_last_index_down():
    expected = list("abcdef")
    for draw, index in enumerate(range(5, 0, -1)):
        other = block(draw) % (index + 1)
        expected[index], expected[other] = expected[other], expected[index]
    assert Dice(SECRET.hex(), ENTROPY).shuffled("abcdef") == expected


def test_a_rounds_rolls_follow_from_the_secret_that_was_committed_to_before_any_entropy():
    session = Session(seats=3, people=2)
    promised = session.table.commitment
    session.send(KEYS[0], "add_bot")
    for key, entropy in zip(KEYS, ENTROPY, strict=False):
        session.send(key, "ready", entropy=entropy)
    while session.status == "playing":
        assert session.table.commitment == promised
        session.refused(KEYS[0], "act", seq=0, action={"type": "roll"})
        if session.state.turn == 2:
            session.wait_for_deadline()
        else:
            session.move()

    record = session.record()
    secret = bytes.fromhex(record.secret)
    assert hashlib.sha256(secret).hexdigest() == promised == record.commitment
    assert record.entropy == [*ENTROPY, "0" * 32]
    rolls = [move.events[0]["die"] for move in record.moves]
    assert rolls == [block(index, secret, record.entropy) % 6 + 1 for index in range(len(rolls))]
    assert session.table.commitment != promised


def test_dice_that_have_been_rolled_can_be_copied():
    dice = Dice("ab" * 32, ["c" * 32])
    dice.roll()
    twin = copy.deepcopy(dice)
    assert twin.shuffled(range(20)) == dice.shuffled(range(20))
