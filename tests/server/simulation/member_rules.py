"""The referee's rules about people: their membership, place in the queue and commands."""

from tests.server.simulation.virtual_time import now

# With no fault, every node has heard by then that someone has connected.
NOTICED_SECONDS = 1


class MemberRules:
    def __init__(self, referee):
        self.ids = {}
        self.presence_is_true = False
        self._require, self._figures = referee.require, referee.figures
        self._online_since = {}
        self._may_go = set()
        self._asked_to_be_erased = set()
        self._kept_their_name = set()
        self._gone = {}
        self._lines_sent = set()
        self._lines_stored = set()

    def see_socket(self, key, change):
        self._online_since[key] = now() if change > 0 else float("inf")

    def see_command(self, code, key, kind, ref, fields):
        member = fields.get("member") or self.ids.get((code, key))
        if kind == "chat":
            self._lines_sent.add(ref)
        elif kind in ("leave", "remove"):
            self._may_go.add(member)
            (self._asked_to_be_erased if fields.get("erase") else self._kept_their_name).add(member)

    def see_confirmation(self, ref):
        stored = ref not in self._lines_sent or ref in self._lines_stored
        self._require(stored, "only what is stored is confirmed", ref)

    def see_write(self, old, new):
        self.ids |= {(new.code, member.key): member.id for member in new.members.values()}
        for line in new.chat.values():
            if line.id > old.last_chat_id:
                once = line.text not in self._lines_stored
                self._require(once, "a command sent again takes effect once", new.code)
                self._lines_stored.add(line.text)
        for member in old.members.values():
            self._judge_member(member, new)
        for table in old.tables.values() if self.presence_is_true else ():
            after = new.tables.get(table.id)
            if table.playing and after and not (after.playing or table.in_tournament):
                self._judge_queue(old, table.queue, after)

    def _judge_member(self, before, room):
        after = room.members.get(before.id)
        if after is None:
            self._figures["members gone"] += 1
            self._gone[before.id] = before.name
            self._require(before.id in self._may_go, "nobody loses their membership", room.code)
        else:
            self._require(after.role == before.role, "nobody loses their role", room.code)

    def _judge_queue(self, room, queue, table):
        """As a round ends, nobody goes in ahead of someone who is here and has waited longer."""
        passed_over = False
        for who in queue:
            if who in table.seated:
                self._figures["seats from the queue"] += 1
                self._require(not passed_over, "the longest wait goes in first", room.code)
            else:
                since = self._online_since.get(room.members[who].key, float("inf"))
                passed_over |= now() - since > NOTICED_SECONDS

    def check_erased(self, stored):
        """`stored` is every byte in the store."""
        erased = self._asked_to_be_erased - self._kept_their_name
        # A guest who asks again after being removed is a second member of the same name.
        kept = {name for member, name in self._gone.items() if member not in erased}
        for name in set(self._gone.values()) - kept:
            self._figures["names erased"] += 1
            self._require(name.encode() not in stored, "an erased name is gone", name)
