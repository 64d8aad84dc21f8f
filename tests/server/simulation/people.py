"""The people in the rooms. Each is one tab, and knows only what its socket has been sent."""

import asyncio
from contextlib import suppress

from tests.server.simulation.machines import Socket
from tests.server.simulation.virtual_time import now
from yourturn.identifiers import key_of
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal
from yourturn_engine.fair import link_before
from yourturn_engine.rooms import alerts, door
from yourturn_engine.rooms.member import Visitor

# Some rounds outlast it.
CHAIN_LENGTH = 30


def joining(name, token):
    """The rule by which the route lets someone in."""
    visitor = Visitor(key=key_of(token), check="0000")
    return lambda change, context: door.admit(change, name, None, visitor, context)


class Person:
    """It rejoins at any node, sends again what was not answered, dawdles and chats.

    Without a token it only watches. If it wants notifications, it also hides its tab at times.
    """

    RESIGNING = 0.002

    def __init__(self, world, code, token=None, wants_push=False):
        self.code, self.token = code, token
        self.referee = world.referee
        self.socket = None
        self.away = 0
        self.looking = True
        self.subscribed = False
        self.unanswered = {}
        self._wants_push = wants_push
        self._world, self._chance = world, world.chance
        self._last_act = None
        self._link_after = {}

    @property
    def key(self):
        return self.token and key_of(self.token)

    @property
    def connected(self):
        return self.socket is not None and self.socket.open

    def drop(self):
        if self.socket:
            self.socket.close(1006)

    async def live(self):
        while True:
            await self._dawdle()
            await self._world.daytime.wait()
            await self._step()

    def notice(self):
        """A notification has come. Someone whose tab is open anyway pays it no heed."""

    def hear(self, message):
        # After "unavailable", nobody knows whether the command took effect.
        if message["type"] in ("ok", "error") and message.get("code") != "unavailable":
            self.unanswered.pop(message.get("ref"), None)

    async def _dawdle(self):
        await asyncio.sleep(self._chance.uniform(0.05, 1))

    async def _step(self):
        machine = self._chance.choice(self._world.machines)
        if not self.connected:
            if machine.serving.is_set() and not self.away:
                await self._connect(machine)
        elif self.token and "room" in self.socket.latest:
            if self._wants_push and not self.subscribed and machine.serving.is_set():
                await self._request(machine, self._subscribe)
            elif self._wants_push and self._chance.random() < 0.04:
                self.looking = not self.looking
                self.socket.show(self.looking)
            else:
                await self._take_part(self.socket.latest["room"], self.socket.latest.get("state"))

    async def _request(self, machine, handle):
        """A task of the node's, as an HTTP request would be, so that it dies with the node."""

        async def serve():
            with machine.hub.using(self.code) as live, suppress(Refusal, StoreError):
                await live.read()
                await handle(live)

        await asyncio.wait([machine.hub.node.spawn(serve())])

    async def _subscribe(self, live):
        key, subscription = self.key, self._world.push_service.subscribe(self)
        await live.change(
            lambda change, _: change.with_room(alerts.subscribe(change.room, key, subscription))
        )
        self.subscribed = True

    def _command(self, kind, **fields):
        """With a ref, so it is sent on each new socket until it is answered."""
        ref = self._chance.randbytes(6).hex()
        # So that the referee can tell which command wrote a line.
        fields = {**fields, "text": ref} if kind == "chat" else fields
        self.unanswered[ref] = (kind, fields)
        self.referee.members.see_command(self.code, self.key, kind, ref, fields)
        self.socket.say(kind, ref=ref, **fields)

    async def _connect(self, machine):
        self.socket = Socket(self, machine.link)
        machine.accept(self.code, self.socket)
        patches = self._chance.random() < 0.5
        self.socket.say("hello", token=self.token, looking=self.looking, patches=patches)
        if self._last_act:
            self.socket.say("act", **self._last_act)
        for ref, (kind, fields) in self.unanswered.items():
            self.referee.figures["refs sent again"] += 1
            self.socket.say(kind, ref=ref, **fields)

    async def _take_part(self, room, state):
        whim = self._chance.random()
        absent = [seat for seat, player in enumerate(room["seats"]) if not player["online"]]
        if "unpause" in room["may"] and whim < 0.2:
            self._command("unpause")
        elif room["status"] != "playing":
            self._get_ready(room)
        elif whim < self.RESIGNING:
            self.socket.say("resign")
        elif 0.1 < whim < 0.15:
            self._command("chat")
        elif 0.15 < whim < 0.17 and absent:
            self.socket.say("stand_in", seat=absent[0])
        elif 0.17 < whim < 0.175 and "pause" in room["may"]:
            self._command("pause")
        elif state and state["legal"] and state["table"] == room["table"]:
            if whim > 0.8:
                await asyncio.sleep(self._chance.uniform(0, 10))
            dozes = room["turn_seconds"] and now() < self._world.timed_players_doze_until
            # A guest may have been removed meanwhile.
            if self.token and not dozes:
                self._act(state)

    def _get_ready(self, room):
        if "ready" in room["may"]:
            value = self._chance.randbytes(16).hex()
            for _ in range(CHAIN_LENGTH):
                value, link = link_before(value), value
                self._link_after[value] = link
            self.socket.say("ready", entropy=value, chained=True)

    def _act(self, state):
        """Half the time as a client that knows nothing of refs, which `seq` must guard alone."""
        move = {"seq": state["seq"], "action": self._chance.choice(state["legal"])}
        self.referee.see_act(self.code, self.key, **move)
        move["link"] = self._link_after.get(state["chain"])
        if self._chance.random() < 0.5:
            self._command("act", **move)
        else:
            self._last_act = move
            self.socket.say("act", **move)


class Owner(Person):
    """Of a room with open seating. Starts each round, minds the door, and removes some guests."""

    RESIGNING = 0.04

    async def _take_part(self, room, state):
        whim = self._chance.random()
        guests = [member["id"] for member in room["members"] if member["id"] != room["me"]]
        if room["knocks"]:
            self._command("answer_knock", id=room["knocks"][0]["id"], approve=True)
        elif room["door"] != "open" and (whim < 0.2 or self._world.staying_put):
            self._command("set_door", door="open")
        elif "start" in room["may"]:
            self._command("start", without_absent=True)
        elif "add_bot" in room["may"] and len(room["seats"]) < 2:
            self._command("add_bot")
        elif whim > 0.98 and guests and not self._world.staying_put:
            self._command("remove", member=self._chance.choice(guests))
        else:
            await super()._take_part(room, state)


class Guest(Person):
    """Sits out, queues again and leaves. Once gone for good, it comes back as someone new."""

    RESIGNING = 0.04
    _admitted = False

    def hear(self, message):
        super().hear(message)
        if message.get("code") == "bad_token":
            self.token = self._last_act = None
            self._admitted = self.subscribed = False
            self.unanswered.clear()

    async def _connect(self, machine):
        if self._admitted:
            await super()._connect(machine)
            return
        self.token = self.token or self._chance.randbytes(6).hex()
        await self._request(machine, self._ask_to_join)

    async def _ask_to_join(self, live):
        await live.change(joining(f"Guest {self.token}", self.token))
        self._admitted = True

    async def _take_part(self, room, state):
        me = next((member for member in room["members"] if member["id"] == room["me"]), None)
        whim = self._chance.random()
        if me is None:
            return
        if whim < 0.02 and not self._world.staying_put:
            self._command("leave", erase=whim < 0.01)
        elif whim > 0.98:
            self._command("sit_out")
        elif 0.5 < whim < 0.7 and "sit" in me["may"]:
            self._command("sit")
        else:
            await super()._take_part(room, state)


class Clubber(Person):
    """At an evening of several tables. Opens one, moves to another, or looks in on one."""

    RESIGNING = 0.02

    async def _take_part(self, room, state):
        whim, may = self._chance.random(), room["may"]
        me = next(member for member in room["members"] if member["id"] == room["me"])
        table = self._chance.choice(room["tables"])["id"]
        if me["table"] not in (None, room["table"]):
            self._command("watch", table=me["table"])
        elif whim < 0.02:
            self._command("watch", table=table)
        elif whim < 0.03 and "open_table" in may:
            self._command("open_table")
        elif (whim < 0.05 or me["table"] is None) and room["status"] != "playing":
            self._command("sit", table=table)
        elif "start" in may and not room["waiting_for"]:
            self._command("start")
        elif "add_bot" in may and len(room["seats"]) < 2:
            self._command("add_bot")
        else:
            await super()._take_part(room, state)


class Organiser(Clubber):
    """Splits the room, brings it together again, and runs tournaments."""

    async def _take_part(self, room, state):
        whim, size = self._chance.random(), self._chance.choice((2, 3))
        if whim < 0.02 and "start_tournament" in room["may"]:
            kind = self._chance.choice(("knockout", "league"))
            self._command("start_tournament", format=kind, game=room["game"], size=size)
        elif whim < 0.05 and "split" in room["may"]:
            self._command("split", size=size)
        elif whim < 0.06 and "merge_tables" in room["may"]:
            self._command("merge_tables")
        else:
            await super()._take_part(room, state)


class Correspondent(Person):
    """Plays in a slow room, and is connected only for short visits, by day or by night.

    `keenness` is the chance that it answers a call. With none, it only comes to say it is ready.
    """

    def __init__(self, world, code, token, keenness):
        super().__init__(world, code, token, wants_push=True)
        self._keenness = keenness
        self._called = asyncio.Event()

    async def live(self):
        while True:
            await self._called.wait()
            # A long visit outlasts the second look at a turn.
            leaves_at = now() + self._chance.choice((5, 10, 20, 120))
            while now() < leaves_at:
                await self._dawdle()
                await self._step()
            self.drop()
            self._called.clear()

    def notice(self):
        self.call(within_seconds=self._chance.choice((30, 3600)))

    def call(self, within_seconds):
        between_rounds = not self.referee.states[self.code].room.first_table.playing
        if between_rounds or not self.subscribed or self._chance.random() < self._keenness:
            delay = self._chance.uniform(0, within_seconds)
            asyncio.get_running_loop().call_later(delay, self._called.set)

    async def _take_part(self, room, state):
        if room["status"] != "playing":
            self._get_ready(room)
        elif self._keenness and state and state["legal"]:
            self._act(state)
