"""A match belongs to its sides, whoever is seated, and the page says what counts for it."""

import re

from playwright.async_api import expect

from tests.browser.pages import button, check_accessible, choose_in_dialog, expect_body
from tests.browser.shell.scenes import add_member, begin, gather, notice, page_of
from tests.support.players import play_to_end


async def play_round(*members):
    await begin(*members)
    await play_to_end(sorted(members, key=lambda one: one.room["you"]))


async def match_under_way(server, count, **options):
    """Gives the members, and the side that leads."""
    members = await gather(server, count, "uno", options={"match_points": 2000, **options})
    while True:
        await play_round(*members)
        best = members[0].room["match"]["standings"][0]
        if best["points"] > 1:
            return members, best


def standings(page):
    return page.locator(".match-standings tbody tr")


async def test_partners_have_one_row_and_latecomers_leave_it_alone(new_page, server):
    members, best = await match_under_way(server, 4, teams=True)
    page = await page_of(new_page, server, members[0])
    names = [one["name"] for one in members[0].room["members"] if one["id"] in best["members"]]
    await expect(standings(page)).to_have_count(2)
    await expect(standings(page).first.locator("th bdi")).to_have_text(names)
    await check_accessible(page)

    members += [await add_member(server, members[0].code, name) for name in ("Eva", "Femi")]
    await play_round(*members)

    await expect(standings(page)).to_have_count(3)
    pairs = [await row.locator("th bdi").all_inner_texts() for row in await standings(page).all()]
    assert sorted(map(sorted, pairs)) == [["Ana", "Cleo"], ["Ben", "Dev"], ["Eva", "Femi"]]


async def test_a_leader_who_has_gone_stays_in_the_standings_and_on_the_podium(new_page, server):
    members, best = await match_under_way(server, 3)
    (leader,) = [one for one in members if one.room["me"] in best["members"]]
    name = leader.room["seats"][leader.room["you"]]["name"]
    others = [one for one in members if one is not leader]
    await leader.send("leave")
    await others[0].until(lambda: len(others[0].room["members"]) == 2)
    await others[0].ask("ok", "configure", options={"match_points": 1}, ref="target")
    page = await page_of(new_page, server, others[0])
    while not others[0].room["match"]["winners"]:
        await play_round(*others)

    await expect(page.locator(".result h2")).to_contain_text("the match")
    await expect(page.locator(".podium bdi")).to_have_count(3)
    await expect(page.locator(".podium")).to_contain_text(name)
    row = standings(page).filter(has_text=name)
    await expect(row.locator("td")).to_have_text(["–", str(best["points"])])


async def test_a_round_that_guests_play_alone_is_called_a_friendly(new_page, server):
    family, best = await match_under_way(server, 2)
    for one in family:
        await one.close()
    eva, femi = [await add_member(server, family[0].code, name) for name in ("Eva", "Femi")]
    page = await page_of(new_page, server, eva)
    await femi.ready()
    await button(page, "Next round").click()
    await button(page, "Start without them").click()
    await expect_body(page, status="playing")

    await expect(notice(page)).to_contain_text("does not count for the match")
    await button(page, "Got it").click()
    await expect(notice(page)).to_have_count(0)
    await femi.until(lambda: femi.room["status"] == "playing")
    await femi.send("resign")
    await expect(page.locator(".result-lines")).to_contain_text("A friendly")
    await expect(standings(page).locator("td")).to_have_text(["–", str(best["points"]), "–", "0"])
    await expect(button(page, "Play again")).to_be_visible()


async def test_a_lower_target_is_asked_about_first(new_page, server):
    (ana, _), best = await match_under_way(server, 2)
    page = await page_of(new_page, server, ana)
    await button(page, "Change game").click()
    await page.get_by_text("House rules and timer").click()
    await page.locator('[data-option="match_points"] input').fill("100")
    question = page.get_by_role("dialog", name="Shorten the match")
    for answer in ("Cancel", "Shorten the match"):
        await button(page, "Save").click()
        await expect(question).to_contain_text(f"to 2000, and the leaders have {best['points']}")
        await check_accessible(page)
        assert ana.room["match"]["target"] == 2000
        await button(question, answer).click()
    await ana.until(lambda: ana.room["match"]["target"] == 100)
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_the_standings_go_when_the_match_is_ended(new_page, server):
    (ana, _), _ = await match_under_way(server, 2)
    page = await page_of(new_page, server, ana)
    await expect(button(page, "Next round")).to_be_visible()
    await button(page, "Manage the room").click()
    await choose_in_dialog(page, "End the match")
    await button(page.get_by_role("dialog", name="End the match"), "End the match").click()

    await expect(button(page, "Play again")).to_be_visible()
    await expect(standings(page)).to_have_count(0)


async def test_teams_for_two_are_refused_with_the_reason(new_page, server):
    ana, _ = await gather(server, 2, "ludo")
    page = await page_of(new_page, server, ana)
    await button(page, "Change game").click()
    await page.get_by_role("dialog").get_by_label("Players").select_option("2")
    await page.get_by_text("House rules and timer").click()
    await page.locator('[data-option="teams"] input').check()
    await button(page, "Save").click()
    await expect(page.get_by_role("dialog")).to_contain_text(re.compile("players must be: 4"))
