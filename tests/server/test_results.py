"""A result stays with whoever played for it, and a match keeps its sides and its points.

Ana owns each room.
"""

import json

import pytest

from tests.conftest import close_cleanly
from tests.support.parties import Party, Refused
from tests.support.server import Server
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify

ENDLESS = {"match_points": 100_000}


@pytest.fixture(scope="module")
async def server(tmp_path_factory):
    flags = ("--no-rate-limits", "--bot-pace", "0")
    shared = await Server(tmp_path_factory.mktemp("results"), *flags).start()
    yield shared
    await close_cleanly(shared)


async def leaderboard(party):
    rows = (await party.get("leaderboard"))["rows"]
    return [(row["name"], row["played"], row["wins"]) for row in rows]


async def win(party, winner):
    """Of a round of two."""
    await party.start()
    [loser] = set(party.seated()) - {winner}
    await party[loser].do("resign")
    await party.settle()


async def match_under_way(server, *guests, **options):
    party = await Party.gather(server, "uno", "Ana", *guests, options=ENDLESS | options)
    await party.play_round()
    return party


async def test_whoever_finishes_first_and_leaves_keeps_the_win(server):
    names = ["Ana", "Ben", "Cleo"]
    party = await Party.gather(server, "snakes", *names, options={"play_on": True})
    await party.start()
    ana = party["Ana"]
    await party.play(until=lambda: ana.state["view"]["finished"])
    first = names[ana.state["view"]["finished"][0]]
    await party[first].do("sit_out")
    await party.leave(first)
    await party.play()

    assert party.places(await party.last_result())[0] == [first]
    podium = party.room["played"]["seats"][names.index(first)]
    assert (podium["name"], podium["bot"], podium["wins"]) == (first, False, 1)
    assert (await leaderboard(party))[0] == (first, 1, 1)


async def test_whoever_resigns_and_leaves_keeps_the_loss(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo")
    await party.start()
    await party["Cleo"].do("resign")
    await party["Cleo"].do("sit_out")
    await party.leave("Cleo")
    await party.play()
    assert party.places(await party.last_result())[-1] == ["Cleo"]
    assert sorted(row[:2] for row in await leaderboard(party)) == [(n, 1) for n in party.ids]


async def test_someone_who_joins_again_from_the_same_device_has_one_row(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await win(party, "Ben")
    token = party["Ben"].token
    await party.leave("Ben")
    await party.join("Ben", token=token)
    await win(party, "Ben")
    assert await leaderboard(party) == [("Ben", 2, 2), ("Ana", 2, 0)]
    assert party.wins() == {"Ana": 0, "Ben": 2}


async def test_a_namesake_from_another_device_has_a_row_that_can_be_told_apart(server):
    party = await Party.gather(server, "snakes", "Ana")
    for has_left in (False, True):
        if has_left:
            await party.leave("Ben")
        await party.join("Ben", face=3)
        await win(party, "Ben")
    rows = [row for row in (await party.get("leaderboard"))["rows"] if row["wins"]]
    assert len({(row["name"], row["face"], row.get("left")) for row in rows}) == 2


async def test_a_round_names_its_players_by_who_they_are_and_not_what_they_were_called(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo")
    await party.play_round()
    await party["Ana"].do("rename", name="Anita")
    await party["Ben"].do("rename", name="Ana")
    await party.leave("Cleo", erase=True)
    record = await party.get("rounds/1")
    assert record["members"] == list(party.ids.values())
    assert record["names"] == ["Anita", "Ana", ""]
    verify(Record.model_validate(record))
    assert "Cleo" not in json.dumps([await party.get("rounds/1/replay"), party.room])


async def test_latecomers_to_a_match_of_teams_form_their_own_side_or_wait(server):
    party = await match_under_way(server, "Ben", "Cleo", "Dev", teams=True)
    sides = {"Ana+Cleo", "Ben+Dev"}

    def teams():
        seated = party.seated()
        return {"+".join(sorted(seated[seat] for seat in team)) for team in party.room["teams"]}

    await party.join("Eva")
    await party.play_round()
    assert set(party.standings()) == sides

    before = party.standings()
    await party.join("Femi")
    await party.start()
    assert teams() == {*sides, "Eva+Femi"}
    assert party.standings() == {**before, "Eva+Femi": 0}
    brought = dict(zip(party.seated(), party["Ana"].state["view"]["points"], strict=True))
    assert brought == {
        name: points for side, points in party.standings().items() for name in side.split("+")
    }


async def test_a_leader_who_sits_out_stays_in_the_standings(server):
    party = await match_under_way(server, "Ben", "Cleo")
    [(leader, points), *_] = party.standings().items()
    await party[leader].do("sit_out")
    result = await party.play_round(by=next(name for name in party.names if name != leader))
    assert not result["friendly"]
    assert party.standings()[leader] == points > 0
    assert len(party.standings()) == 3


async def test_a_bot_that_gives_way_and_comes_back_has_its_points(server):
    party = await Party.gather(server, "uno", "Ana", options=ENDLESS)
    ana = party["Ana"]
    await ana.do("add_bot")
    while not (party.room["seats"][1]["points"]):
        await party.play_round()
    points = party.standings()["bot"]
    await ana.do("free_seat", seat=1)
    await party.join("Ben")
    await party.play_round()
    assert party.standings()["bot"] == points

    await ana.do("add_bot")
    await party.start()
    assert ana.state["view"]["points"][2] == points


async def test_under_a_lowered_target_the_highest_total_wins(server):
    party = await match_under_way(server, "Ben", "Cleo")
    [(leader, points), *_] = party.standings().items()
    await party["Ana"].do("configure", options={"match_points": 1})
    # A round that is won by resignations scores nothing, so its winner stays behind.
    await party.start()
    for name in sorted(party.names, key=lambda name: name != leader)[:2]:
        await party[name].do("resign")
    await party.settle()
    totals = party.standings()
    assert totals[leader] == points
    winners = [party.name_of(member) for member in party.room["match"]["winners"]]
    assert winners == [max(totals, key=totals.get)]


async def test_a_guests_rounds_while_the_family_is_away_are_friendlies(server):
    party = await match_under_way(server, "Ben")
    before = party.standings()
    await party.drop("Ana", "Ben")
    for tab in ("Mallory", "Second tab"):
        await party.join(tab)
    await party["Mallory"].refused("configure", options={"match_points": 1})
    await party["Mallory"].refused("end_match")
    for _ in range(2):
        result = await party.play_round(without_absent=True)
        assert (result["friendly"], result["points"], party.room["friendly"]) == (True, {}, True)
    assert party.standings() == before
    assert party.room["match"]["winners"] is None


@pytest.mark.parametrize("ending", ["won", "ended"])
async def test_a_match_that_is_over_is_in_the_history_and_the_next_starts_from_nothing(
    server, ending
):
    options = ENDLESS if ending == "ended" else {"match_points": 1}
    party = await Party.gather(server, "uno", "Ana", "Ben", options=options)
    result = await party.play_round()
    [winner] = result["winners"]
    if ending == "ended":
        assert (result["match"], party.room["match"]["winners"]) == (None, None)
        await party["Ana"].do("end_match")
        assert not any(seat["points"] for seat in party.room["seats"])

    match = (await party.last_result())["match"]
    assert match["winners"] == [winner]
    assert party.standings(match)[party.name_of(winner)] == result["points"][winner] > 0
    await party.start()
    assert party["Ana"].state["view"]["points"] == [0, 0]
    assert party.standings() == {"Ana": 0, "Ben": 0}


async def test_starting_without_someone_brings_in_whoever_is_ready_in_the_queue(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo")
    await party["Ana"].do("configure", seats=3)
    await party.join("Dev")
    await party.ready("Dev")
    await party.drop("Cleo")
    await party.start(without_absent=True)
    assert party.seated() == ["Ana", "Ben", "Dev"]


async def test_someone_in_the_queue_who_reconnects_after_a_round_takes_a_bots_seat(server):
    party = await Party.gather(server, "snakes", "Ana")
    await party["Ana"].do("configure", seats=2)
    await party["Ana"].do("add_bot")
    await party.start()
    await party.join("Ben")
    await party.drop("Ben")
    await party["Ana"].do("resign")
    await party.come_back("Ben")
    await party.start()
    assert party.seated() == ["Ana", "Ben"]


async def test_a_table_that_could_never_start_is_refused_with_the_reason(server):
    party = await Party.gather(server, "ludo", "Ana", options={"teams": True})
    with pytest.raises(Refused, match="4"):
        await party["Ana"].do("configure", seats=2)
    wanted = {"game": "ludo", "name": "Ana", "seats": 2, "options": {"teams": True}}
    assert (await server.http.post("/api/rooms", json=wanted)).is_client_error


async def test_a_round_that_was_ended_early_is_listed_and_can_be_checked(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party.start()
    await party.play(moves=4)
    await party["Ana"].do("end_round")
    result = await party.last_result()
    assert (result["round"], result["ended_early"], result["winners"]) == (1, True, [])
    record = await party.get("rounds/1")
    verify(Record.model_validate(record))
    assert len(record["moves"]) == 4
    assert await leaderboard(party) == []
