"""Thirteen people keep one link through an evening. Four are on phones, and a TV looks on."""

from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from tests.browser.night.scenes import (
    at_table,
    begin,
    expect_text,
    let_win,
    reach_stage,
    seated_with,
    table_of,
    tv_for,
)
from tests.browser.pages import (
    button,
    check_accessible,
    choose_from_menu,
    choose_in_dialog,
    expect_body,
    settled,
    token_of,
)
from tests.browser.shell.scenes import code_of, headline, join_by_link, open_home, pick_game
from tests.browser.test_evening import ROWS
from tests.support.parties import Party
from tests.support.players import NAMES
from tests.support.server import yourturn_with

PEOPLE = [*NAMES[:10], "Kai", "Lena", "Mo"]
ON_PHONES, VANISHES = PEOPLE[:4], "Mo"
# An entrant who is offline is waited for briefly, and one who is online for as long as need be.
IMPATIENT = (
    "from yourturn_engine.tables import heats, timers; timers.IDLE = 5000; heats.UNREADY = 600_000"
)
BRACKET = """(stages) => stages.map((stage) => [...stage.querySelectorAll(".heat")].map((heat) =>
  Object.fromEntries([...heat.querySelectorAll("li")].map((row) =>
    [row.querySelector("bdi").textContent, row.querySelector(".entrant-note").textContent]))))"""


async def bracket_on(scope):
    await scope.locator(".bracket").wait_for()
    return await scope.locator("[data-stage]").evaluate_all(BRACKET)


async def test_thirteen_people_keep_one_link_through_an_evening(new_page, start_server):
    server = await start_server("--no-rate-limits", command=yourturn_with(IMPATIENT))
    pages = {name: await new_page() for name in ON_PHONES}
    ana = pages["Ana"]
    await open_home(ana, server)
    await pick_game(ana, "ludo")
    await button(ana, "Invite friends").click()
    await settled(ana)
    link, code = ana.url, code_of(ana)
    for name in ON_PHONES[1:]:
        await join_by_link(pages[name], link, name)
    tokens = {name: await token_of(page, code) for name, page in pages.items()}
    party = await Party.rejoin(server, code, tokens)
    for name in PEOPLE[4:]:
        await party.join(name)
    tv = await tv_for(new_page, party)
    record = {name: [0, 0] for name in PEOPLE}

    async def win(winner):
        for name in seated_with(party, winner):
            record[name][0] += name == winner
            record[name][1] += 1
        await let_win(party, winner)

    # They split, and Ben changes table.
    await expect_text(ana.locator(".notice"), "13 of you are here")
    await button(ana, "Split into tables").click()
    await expect(tv.locator(".table-card")).to_have_count(3)
    await party.settle()
    assert [len(table["members"]) for table in party.room["tables"]] == [5, 4, 4]
    for name, page in pages.items():
        number = table_of(party, name)["number"]
        await expect(page.locator(".bar-title")).to_have_text(f"Table {number} · Ludo")
    other = 3 if table_of(party, "Ben")["number"] == 2 else 2
    await at_table(pages["Ben"], other, "Sit here")
    await expect(pages["Ben"].locator(".bar-title")).to_have_text(f"Table {other} · Ludo")
    await party.settle()
    firsts = [party.name_of(table["members"][0]) for table in party.room["tables"]]
    for name in firsts:
        await begin(party, name)

    # Cleo's table pauses, and the others play on.
    await button(pages["Cleo"], "Pause").click()
    await expect_text(headline(pages["Cleo"]), "Cleo paused the game")
    await expect(tv.locator(".table-card", has_text="paused")).to_have_count(1)
    await check_accessible(tv)
    for name in firsts:
        if name not in seated_with(party, "Cleo"):
            await win(name)
    await button(pages["Cleo"], "Go on").click()
    await win("Cleo")

    # A knockout. Mo vanishes, and the server is killed while his table waits for him.
    await button(ana, "Tables and tournaments").click()
    await choose_in_dialog(ana, "Start a tournament")
    await pick_game(ana, "snakes")
    await ana.get_by_label("Most at one table").select_option("4")
    await choose_in_dialog(ana, "Start a tournament")
    await expect(tv.locator(".heat")).to_have_count(4)
    await party.settle()
    heats = [
        [party.name_of(member) for member in heat["members"]]
        for heat in party.room["tournament"]["stages"][0]
    ]
    assert sorted(name for heat in heats for name in heat) == sorted(PEOPLE)

    async def get_ready(names):
        for name in names:
            if name in pages:
                await button(pages[name], "I’m ready").click()
            else:
                await party.ready(name)
            await party[name].until(lambda name=name: "ready" not in party[name].room["may"])

    await get_ready(name for name in PEOPLE if name != VANISHES)
    await check_accessible(tv)
    server.kill()
    await expect_body(ana, connection="reconnecting")
    await server.start()
    tokens = {name: party[name].token for name in PEOPLE if name != VANISHES}
    party = await Party.rejoin(server, code, tokens)
    for page in pages.values():
        await expect_body(page, status="playing", connection="online")
    for person in party:
        await person.until(lambda person=person: person.room["status"] == "playing")
    finalists = [min(heat, key=PEOPLE.index) for heat in heats]
    for name in finalists:
        await win(name)
    await reach_stage(party, 2)
    await get_ready(finalists)
    champion = finalists[-1]
    await win(champion)
    for screen in (*pages.values(), tv):
        await expect_text(screen.locator(".champion"), f"{champion} wins the tournament!")
    await check_accessible(tv)

    # The next day, on a server that has been restarted, Dev opens the same link.
    await server.restart()
    dev = pages["Dev"]
    await dev.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=1))
    await dev.goto(link)
    notes = {VANISHES: "absent", **dict.fromkeys(finalists, "won")}
    bracket = [
        [{name: notes.get(name, "") for name in heat} for heat in heats],
        [{name: "won" if name == champion else "" for name in finalists}],
    ]
    assert await bracket_on(dev) == bracket
    await button(dev, "Back to the table").click()
    await choose_from_menu(dev, "Leaderboard")
    await dev.get_by_role("radio", name="All time").check()
    await expect(dev.locator(".leaderboard tbody tr")).to_have_count(13)
    assert await dev.locator(".leaderboard tbody tr").evaluate_all(ROWS) == record
    assert record[VANISHES][1] == 1
    await dev.locator(".past-tournament summary").click()
    assert await bracket_on(dev.locator(".past-tournament")) == bracket
