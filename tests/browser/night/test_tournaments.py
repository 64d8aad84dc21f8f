"""Knockouts and leagues, as their entrants and a TV see them."""

import pytest
from playwright.async_api import expect

from tests.browser.night.scenes import (
    DESKTOP,
    begin,
    expect_text,
    let_win,
    page_for,
    reach_stage,
    seated_with,
    tv_for,
)
from tests.browser.pages import (
    button,
    check_accessible,
    choose_from_menu,
    choose_in_dialog,
    expect_body,
    settled,
    texts_of,
)
from tests.browser.shell.scenes import notice
from tests.support.parties import Party
from tests.support.players import NAMES


def heats_of(party):
    heats = party.room["tournament"]["stages"][-1]
    return [[party.name_of(member) for member in heat["members"]] for heat in heats]


async def test_a_knockout_tells_each_entrant_what_to_do_and_crowns_its_winner(server, new_page):
    party = await Party.gather(server, "snakes", *NAMES[:3])
    pages = {name: await page_for(new_page, party, name) for name in party.names}
    ana, tv = pages["Ana"], await tv_for(new_page, party)
    await choose_from_menu(ana, "Tables and tournaments")
    await choose_in_dialog(ana, "Start a tournament")
    await ana.get_by_label("Most at one table").select_option("2")
    await check_accessible(ana)
    await choose_in_dialog(ana, "Start a tournament")
    await party["Ana"].until(lambda: party.room["tournament"])
    (winner, loser), (rested,) = heats_of(party)

    await expect_text(pages[winner].locator(".task"), f"You play {loser} at table 1.")
    await expect_text(pages[rested].locator(".task"), "You have a bye")
    await expect(pages[winner]).to_have_title("● Your table is waiting · Snakes & Ladders")
    await expect(pages[rested]).to_have_title("Snakes & Ladders · Your Turn")
    await check_accessible(pages[winner])
    await expect(tv.locator(".heat")).to_have_count(2)
    await check_accessible(tv)
    await button(pages[winner], "I’m ready").click()
    await expect_text(pages[winner].locator(".task"), f"Waiting for {loser}.")
    await expect_text(pages[loser].locator(".task"), "will soon go on without you")
    await expect(tv.locator(".entrant-note")).to_have_text(["ready", "", "bye"])
    await check_accessible(tv)
    await button(pages[loser], "I’m ready").click()
    await expect_text(notice(pages[rested]), "You have a bye")
    await expect(tv.locator(".tv-round")).to_be_visible()
    await check_accessible(pages[rested])
    await let_win(party, winner)
    await expect_text(pages[winner].locator("main"), "You are through!")
    await expect_text(pages[loser].locator("main"), "You are out of the tournament.")
    await expect(button(pages[loser], "Play again")).to_have_count(0)

    await expect(pages[rested].locator(".tournament-head h2")).to_have_text("Final")
    for name in (winner, rested):
        await button(pages[name], "I’m ready").click()
    await let_win(party, rested)
    for screen in (*pages.values(), tv):
        await expect_text(screen.locator(".champion"), f"{rested} wins the tournament!")
    await check_accessible(ana)
    await check_accessible(tv)

    await button(ana, "Back to the table").click()
    await ana.reload()
    await settled(ana)
    await expect(ana.locator(".champion")).to_have_count(0)
    await choose_from_menu(ana, "Leaderboard")
    past = ana.locator("[data-round='2'] .past-tournament")
    await expect_text(past.locator("summary"), f"{rested} wins the tournament!")
    await past.locator("summary").click()
    await expect(past.locator("[data-won] bdi")).to_have_text([winner, rested, rested])
    await check_accessible(ana)


async def test_a_league_shows_its_standings_and_an_entrant_can_leave_it(server, new_page):
    party = await Party.gather(server, "snakes", *NAMES[:4])
    ana = await page_for(new_page, party, "Ana", **DESKTOP)
    await choose_from_menu(ana, "Tables and tournaments")
    await choose_in_dialog(ana, "Start a tournament")
    await ana.get_by_role("radio", name="League").check()
    await choose_in_dialog(ana, "Start a tournament")
    await expect(ana.locator(".tournament-head h2")).to_have_text("Stage 1 of 3")
    await begin(party, "Ana")
    for name in ("Ana", "Ben", "Dev"):
        await party[name].do("resign")
    await reach_stage(party, 2)
    rows = ana.locator(".league li")
    await expect(rows.first).to_have_text("1Cleopoints: 3")
    await expect(rows.last).to_have_text("4Anapoints: 0")
    await check_accessible(ana)

    dev, tv = await page_for(new_page, party, "Dev"), await tv_for(new_page, party)
    await expect(tv.locator(".league li")).to_have_count(4)
    await check_accessible(tv)
    await expect(button(dev, "End the tournament")).to_have_count(0)
    await button(dev, "Leave the tournament").click()
    await choose_in_dialog(dev, "Leave the tournament")
    await expect(rows.last).to_contain_text("Devwithdrew")
    await expect(ana.locator("[data-stage='2'] .heat li").last).to_have_text("Devabsent")
    await expect(button(dev, "Open another table")).to_be_visible()
    await check_accessible(dev)
    await button(ana, "End the tournament").click()
    await choose_in_dialog(ana, "End the tournament")
    await expect(ana.locator(".lobby")).to_be_visible()
    await expect(tv.locator(".tv-lobby")).to_be_visible()


async def test_someone_with_a_bye_starts_the_time_of_two_who_have_vanished(server, new_page):
    party = await Party.gather(server, "snakes", *NAMES[:3])
    await party["Ana"].do("start_tournament", format="knockout", game="four")
    pair, (rested,) = heats_of(party)
    page = await page_for(new_page, party, rested)
    await party.drop(*pair)
    await expect(page.locator(".entrant-note")).to_have_text(["away", "away", "bye"])
    await button(page, "I’m ready").click()
    await party[rested].until(lambda: "ready" not in party[rested].room["may"])
    await expect_text(page.locator(".task"), "The next stage starts")


async def test_a_drawn_heat_is_played_again(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party["Ana"].do("start_tournament", format="knockout", game="four")
    await begin(party, "Ana")
    ana = await page_for(new_page, party, "Ana")
    await party["Ben"].do("offer", kind="draw")
    await button(ana, "Agree").click()
    await expect_text(ana.locator(".next-steps"), "Nobody won, so this one is played again.")
    await button(ana, "I’m ready").click()
    await party.ready("Ben")
    await expect_body(ana, status="playing")
    assert sorted(seated_with(party, "Ana")) == ["Ana", "Ben"]


@pytest.mark.parametrize(("language", "scheme"), [("ar", "dark"), ("hi", "light")])
async def test_long_names_fit_a_narrow_phone_in_other_scripts(server, new_page, language, scheme):
    names = [f"{name}{'w' * 30}" for name in NAMES[:5]]
    party = await Party.gather(server, "snakes", *names)
    await party.online[0].do("start_tournament", format="league", game="snakes", size=2)
    narrow = {"viewport": {"width": 320, "height": 568}, "locale": language, "color_scheme": scheme}
    page, texts = (
        await page_for(new_page, party, heats_of(party)[0][0], **narrow),
        texts_of(language),
    )
    await expect(button(page, texts["lobby.ready"])).to_be_in_viewport(ratio=1)
    await check_accessible(page)
    await button(page, texts["tables"]).click()
    await expect(page.locator(".table-card")).to_have_count(2)
    await check_accessible(page)
