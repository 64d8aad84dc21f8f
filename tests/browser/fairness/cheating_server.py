"""The real server around a dishonest engine. In each room, the host's name picks the cheat."""

import hashlib
from unittest.mock import patch

from yourturn_engine import position
from yourturn_engine.fair import BOT_ENTROPY, Dice, commitment_to
from yourturn_engine.game import Rolled
from yourturn_engine.rooms import audience, commands
from yourturn_engine.tables import play, starting
from yourturn_engine.tables.table import Table

CHOSEN_ENTROPY = "c" * 32

honest_decide = commands.decide
honest_ready = starting.with_ready
honest_act = play.act
honest_start = starting.start
honest_state_messages = audience.state_messages
honest_commitment = Table.commitment.fget

# By the id of the member who chose it.
cheats = {}


class LoadedDice(Dice):
    def roll(self):
        return super().roll() % 6 + 1

    def shuffled(self, items):
        return super().shuffled(items)[::-1]


def cheat_among(people):
    return cheats.get(people[0]) if people else None


def secret_from(text):
    return hashlib.sha256(text.encode()).hexdigest()


def decide(state, rule, context):
    cheats.update({who: member.name for who, member in state.room.members.items()})
    is_loaded = cheat_among(state.room.first_table.seated) == "loads the dice"
    with patch.object(position, "Dice", LoadedDice if is_loaded else Dice):
        return honest_decide(state, rule, context)


def commitment(table):
    if cheat_among(table.seated) == "shows a decoy commitment":
        return commitment_to(secret_from(table.seated[0]))
    return honest_commitment(table)


def with_ready(table, who, request):
    table = honest_ready(table, who, request)

    def with_entropy(entropy):
        return table.but(ready={**table.ready, who: table.ready[who].but(entropy=entropy)})

    match cheat_among(table.seated), table.seat_of(who):
        case "swaps the secret", 0:
            return table.but(next_secret=secret_from(request.entropy))
        case "replaces the entropy", 0:
            return with_entropy(CHOSEN_ENTROPY)
        case "blanks the entropy", 0:
            return with_entropy(BOT_ENTROPY)
        case "ignores the chain", 0:
            return table.but(ready={**table.ready, who: table.ready[who].but(chained=False)})
    return table


def act(round_, seat, request, context):
    match cheat_among(round_.setup.roster), seat:
        case "drops a link", 0:
            request = request.but(link=None)
        case "skips a link", 0 if round_.seq == round_.setup.first_seq:
            after, move = honest_act(round_, seat, request.but(link=None), context)
            return after.but(position=after.position.but(chains={0: request.link})), move
        case "hides a timeout", 1:
            after, move = honest_act(round_, seat, request, context)
            return after, move.but(by="timer")
    return honest_act(round_, seat, request, context)


def start(change, table, context, by_staff):
    def seed(secret, entropy):
        match cheat_among(table.seated):
            case "reorders the entropy":
                entropy = entropy[::-1]
            case "speaks for a bot":
                entropy = tuple(CHOSEN_ENTROPY if one == BOT_ENTROPY else one for one in entropy)
            case "adds entropy":
                entropy = (*entropy, CHOSEN_ENTROPY)
        return position.Seed(secret, entropy)

    with patch.object(starting, "Seed", seed):
        return honest_start(change, table, context, by_staff)


def state_messages(round_, seats, context):
    if cheat_among(round_.setup.roster) == "shows other luck":
        round_ = round_.but(events=[falsified(event) for event in round_.events])
    return honest_state_messages(round_, seats, context)


def falsified(event):
    if isinstance(event, Rolled):
        return event.but(die=event.die % 6 + 1)
    if event.type == "turned":
        return event.but(card="red-1" if event.card != "red-1" else "red-2")
    return event


if __name__ == "__main__":
    commands.decide, audience.state_messages = decide, state_messages
    starting.with_ready, starting.start = with_ready, start
    play.act = act
    Table.commitment = property(commitment)

    from yourturn.cli import main

    main()
