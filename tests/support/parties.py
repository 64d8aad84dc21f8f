"""A room and its people by name, driven over HTTP and websockets alone."""

import asyncio
import secrets

import pytest

from tests.support.players import Client


class Refused(AssertionError):
    def __init__(self, error):
        super().__init__(error)
        self.reason = error["reason"]


class Person(Client):
    async def do(self, kind, /, **fields):
        """Sends a command, and returns once it has taken effect. Raises `Refused`."""
        ref, sent_at = secrets.token_hex(8), len(self.frames)
        await self.send(kind, ref=ref, **fields)

        def answers():
            return [frame for frame in self.frames[sent_at:] if frame.get("ref") == ref]

        [answer] = await self.until(answers)
        if answer["type"] == "error":
            raise Refused(answer)

    async def refused(self, kind, /, **fields):
        """Sends a command that must not be obeyed, and gives the reason."""
        with pytest.raises(Refused) as refusal:
            await self.do(kind, **fields)
        return refusal.value.reason

    @property
    def is_online(self):
        return self.socket is not None and self.socket.close_code is None

    @property
    def must_act(self):
        return self.room["you"] in self.state["view"]["to_act"] and bool(self.state["legal"])


def eagerly(legal):
    """Sheds cards where it can, so that rounds are short."""
    return next((action for action in legal if action["type"] == "play"), legal[0])


class Party:
    def __init__(self, server, code):
        self.server, self.code = server, code
        self.clients, self.ids = {}, {}
        self.points = {}  # as each last had them in a seat, in the last game that had any

    @classmethod
    async def gather(cls, server, game, owner, *guests, **more):
        made = await server.make_room(game, owner, **{"open_seating": True, **more})
        party = await cls.rejoin(server, made["code"], {owner: made["token"]})
        for name in guests:
            await party.join(name)
        return party

    @classmethod
    async def rejoin(cls, server, code, tokens):
        party = cls(server, code)
        for name, token in tokens.items():
            await party.connect(name, token)
        return party

    def __getitem__(self, name):
        return self.clients[name]

    def __iter__(self):
        return iter(self.clients.values())

    @property
    def online(self):
        return [client for client in self if client.is_online]

    @property
    def names(self):
        """Of those who are online."""
        return [name for name, client in self.clients.items() if client.is_online]

    @property
    def room(self):
        return self.online[0].room

    def name_of(self, member_id):
        """None for a bot."""
        return next((name for name, known in self.ids.items() if known == member_id), None)

    def seated(self):
        return [self.name_of(seat["member"]) for seat in self.room["seats"] if seat]

    def places(self, result):
        return [[self.name_of(member) for member in place] for place in result["places"]]

    def standings(self, match=None):
        """{a side's names, in order and joined by +: its points}, best first."""
        rows = (match or self.room["match"])["standings"]
        names = [
            "+".join(sorted(self.name_of(one) or "bot" for one in row["members"])) for row in rows
        ]
        return dict(zip(names, (row["points"] for row in rows), strict=True))

    def wins(self):
        return {member["name"]: member["wins"] for member in self.room["members"]}

    async def request(self, method, path, by=None, address=None, **options):
        headers = {"Authorization": f"Bearer {by.token}"} if by else {}
        headers |= {"X-Forwarded-For": address} if address else {}
        url = f"/api/rooms/{self.code}/{path}".rstrip("/")
        return await self.server.http.request(method, url, headers=headers, **options)

    async def get(self, path):
        answer = await self.request("GET", path, by=self.online[0])
        assert answer.status_code == 200, answer.text
        return answer.json()

    async def last_result(self):
        return (await self.get("history"))["rounds"][0]

    async def connect(self, name, token):
        self.clients[name] = person = await Person(self.code, token).connect(self.server)
        await self.settle()
        return person

    async def join(self, name, address=None, **fields):
        """Or knocks, as the door has it. Gives the id of the member or the knock."""
        answer = await self.request("POST", "members", None, address, json={"name": name, **fields})
        assert answer.is_success, answer.text
        await self.connect(name, answer.json()["token"])
        return answer.json()["id"]

    async def claim(self, asker, name, address=None):
        """Gives the claim's id."""
        answer = await self.request(
            "POST", "claims", None, address, json={"member": self.ids[name]}
        )
        assert answer.is_success, answer.text
        await self.connect(asker, answer.json()["token"])
        return answer.json()["id"]

    async def drop(self, *names):
        """They go offline, and the others have seen it."""
        for name in names:
            await self[name].close()
        gone = {self.ids[name] for name in names}
        for other in self.online:
            await other.until(
                lambda other=other: (
                    not any(one["online"] and one["id"] in gone for one in other.room["members"])
                )
            )

    async def come_back(self, *names):
        for name in names:
            await self[name].connect(self.server)
        await self.settle()

    async def leave(self, name, **fields):
        await self[name].do("leave", **fields)
        await self.clients.pop(name).closed()
        await self.settle()

    async def settle(self):
        """Everyone has heard all that was sent before now."""
        await asyncio.gather(*(client.ask("pong", "ping") for client in self.online))
        for name in self.names:
            if self[name].room["me"]:
                self.ids[name] = self[name].room["me"]
        seats = [seat for seat in self.room["seats"] if seat] if self.online else []
        if any(seat["points"] for seat in seats):
            self.points |= {seat["name"]: seat["points"] for seat in seats}

    async def ready(self, *names):
        for name in names:
            await self[name].do("ready", entropy=secrets.token_hex(16))

    async def start(self, by=None, **fields):
        """Everyone who is seated and online gets ready. The first person starts, unless `by`."""
        await self.settle()
        await self.ready(*(name for name in self.names if self[name].room["you"] is not None))
        await self[by or self.names[0]].do("start", **fields)
        await self.settle()

    async def play(self, moves=None, until=lambda: False):
        """Everyone online takes their turns: that many, or `until()`, or to the round's end."""
        watcher = self.online[0]
        while moves != 0 and watcher.state["view"]["places"] is None and not until():
            seq = watcher.state["seq"]
            await asyncio.gather(*(client.reach(seq) for client in self.online))
            if mover := next((client for client in self.online if client.must_act), None):
                await mover.act(eagerly(mover.state["legal"]))
                moves = moves and moves - 1
            await watcher.reach(seq + 1)
        if watcher.state["view"]["places"] is not None:
            await watcher.until(lambda: watcher.room["status"] == "finished")
        await self.settle()

    async def play_round(self, by=None, **fields):
        """Gives its row of the history."""
        await self.start(by, **fields)
        await self.play()
        return await self.last_result()
