"""The real service worker, with stand-ins for the tray and for the browser's push service."""

from hashlib import sha256

import pytest

from tests.browser.pages import button, choose_from_menu
from tests.browser.phone import Phone
from tests.support.players import start_game
from tests.support.push import PushService
from tests.support.waiting import until

FIRE = """(type, fields) => new Promise((waitUntil) => {
  self.dispatchEvent(Object.assign(new Event(type), { ...fields, waitUntil }));
})"""
# As in Safari, a tag neither replaces nor filters anything.
PUSH_ALL = f"""async (messages) => {{
  const tray = new Set();
  self.registration.getNotifications = async () => [...tray];
  self.registration.showNotification = async (title, {{ data }}) => {{
    const shown = {{ title, data, tag: "", close: () => tray.delete(shown) }};
    tray.add(shown);
  }};
  for (const message of messages) await ({FIRE})("push", {{ data: {{ json: () => message }} }});
  return [...tray].map(({{ title }}) => title);
}}"""
# Chrome's event brings the new subscription. Firefox's brings none.
RENEW = f"""async ([subscription, key, isBrought]) => {{
  const renewed = {{ toJSON: () => subscription }};
  PushManager.prototype.subscribe = async (asked) => asked.applicationServerKey === key && renewed;
  await ({FIRE})("pushsubscriptionchange", isBrought ? {{ newSubscription: renewed }} : {{}});
}}"""


@pytest.fixture
async def service():
    started = await PushService().start()
    yield started
    started.close()


async def worker_of(page):
    await until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    return (await until(lambda: page.context.service_workers))[-1]


async def test_each_room_has_one_notification_even_where_tags_do_nothing(server, new_page):
    page = await new_page()
    await page.goto(server.url)
    told = [("A", "first"), ("B", "other room"), ("A", "second")]
    messages = [{"code": code, "title": title} for code, title in told]
    assert await (await worker_of(page)).evaluate(PUSH_ALL, messages) == ["other room", "second"]


async def test_a_renewed_subscription_reaches_the_room_unless_it_was_turned_off(
    start_server, new_page, service
):
    server = await start_server(*service.flags)
    _, ben = await start_game(server, turn_seconds=3600)
    phone = await Phone(await new_page(), service).start()
    page = phone.page
    await page.goto(f"{server.url}/my-seat/{ben.code}#{ben.token}")
    await choose_from_menu(page, "Tell me when it is my turn")
    await button(page, "Turn on notifications").click()
    await page.get_by_role("dialog").wait_for(state="detached")
    worker, key = await worker_of(page), phone.device.server_key

    async def renew(is_brought):
        """Gives the ids that the room then has, and the new subscription's."""
        subscription = service.device(key).subscription
        await worker.evaluate(RENEW, [subscription, key, is_brought])
        headers = {"Authorization": f"Bearer {ben.token}"}
        answer = await server.http.get(f"/api/rooms/{ben.code}/subscriptions", headers=headers)
        return answer.json()["ids"], sha256(subscription["endpoint"].encode()).hexdigest()[:16]

    for is_brought in (True, False):
        known, renewed = await renew(is_brought)
        assert known == [renewed]

    await choose_from_menu(page, "Tell me when it is my turn")
    await button(page, "Turn off notifications").click()
    await page.get_by_role("dialog").wait_for(state="detached")
    known, _ = await renew(is_brought=True)
    assert known == []
