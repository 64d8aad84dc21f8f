"""Who sits where, and how they stand, can be seen on every board."""

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import centre_of
from tests.browser.games.ludo import IN_YARD
from tests.browser.games.scenes import set_scene
from tests.browser.pages import check_accessible, choose_from_menu, open_seat
from tests.engine.uno.scenes import Scene
from tests.support.players import NAMES
from tests.support.uno import store_scene


def face_of(place):
    return place.locator(".face use").first


@pytest.mark.parametrize(("seats", "home"), [(4, 56), (6, 82)])
async def test_each_yard_shows_its_player_and_who_is_on_turn_away_or_about_to_win(
    server, new_page, seats, home
):
    tokens = [
        IN_YARD,
        [home, home, home, home - 3],
        [home, home, home, 2],
        *[IN_YARD] * (seats - 3),
    ]
    players = await set_scene(server, "ludo", seats, tokens=tokens)
    page = await open_seat(await new_page(), server, players[1].code, players[1].token)
    await players[2].close()

    plates = page.locator(".ludo-nameplate")
    await expect(plates).to_have_text(NAMES[:seats])
    lawns = [await centre_of(lawn) for lawn in await page.locator(".ludo-lawn").all()]
    for seat, player in enumerate(players[0].room["seats"]):
        await expect(face_of(plates.nth(seat))).to_have_attribute("href", f"#face-{player['face']}")
        x, y = await centre_of(page.locator(f'.stage [data-seat-place="{seat}"]'))
        assert lawns[seat] == min(lawns, key=lambda lawn: abs(lawn[0] - x) + abs(lawn[1] - y))
    await expect(page.locator(".ludo-nameplate[data-turn]")).to_have_text(["Ana"])
    await expect(plates.filter(has=page.locator("[data-badge=near]"))).to_have_text(["Ben"])
    await expect(plates.filter(has=page.locator("[data-badge=away]"))).to_have_text(["Cleo"])
    await check_accessible(page)


async def test_a_pawn_on_the_snakes_board_wears_its_players_face(server, new_page):
    ana, ben, _ = await set_scene(server, "snakes", 3, positions=[93, 12, 94])
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    await ben.close()

    for seat, player in enumerate(ana.room["seats"]):
        pawn = page.locator(f'.pawn[data-seat-place="{seat}"]')
        await expect(face_of(pawn)).to_have_attribute("href", f"#face-{player['face']}")
    for badge, seat in (("away", "1"), ("near", "2")):
        marked = page.locator(f".pawn:has([data-badge={badge}])")
        await expect(marked).to_have_attribute("data-seat-place", seat)


async def test_at_the_card_table_a_bot_looks_like_one_and_is_never_away(server, new_page):
    code, tokens = store_scene(server, Scene("red-1 red-2", "blue-1", "blue-2"), bots=[1])
    page = await open_seat(await new_page(), server, code, tokens[0])

    faces = page.locator(".kit-face")
    await expect(face_of(faces.nth(1))).to_have_attribute("href", "#face-bot")
    await expect(face_of(faces.nth(2))).not_to_have_attribute("href", "#face-bot")
    away = faces.filter(has=page.locator("[data-badge=away]"))
    await expect(away).to_have_attribute("data-seat-place", "2")


@pytest.mark.parametrize(("version", "mentions"), [(1, 0), (2, 1)])
async def test_the_rules_in_a_room_are_those_of_its_round(server, new_page, version, mentions):
    code, tokens = store_scene(server, Scene("red-1", "blue-1", version=version, jump_in=True))
    page = await open_seat(await new_page(), server, code, tokens[0])
    await choose_from_menu(page, "How to play")
    await expect(page.locator(".prose")).to_contain_text("What if two call UNO at once?")
    await expect(page.get_by_text("You may call before you jump in")).to_have_count(mentions)
