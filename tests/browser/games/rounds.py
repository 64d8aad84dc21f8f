"""A whole round of any game. Pages open it and win it, and sockets play the dull middle."""

from tests.browser.games import ludo, snakes, uno
from tests.browser.games.dice import press
from tests.browser.pages import expect_body, seq_of, settled, token_of
from tests.support.players import Client
from tests.support.waiting import until

# Enough for a Ludo player to have two tokens to choose between.
OPENING_MOVES = 4
TAKE_TURN = {"snakes": snakes.take_turn, "uno": uno.take_turn, "ludo": ludo.take_turn}


async def sockets_behind(pages, server, code):
    """A second connection to each page's seat."""
    return [await Client(code, await token_of(page, code)).connect(server) for page in pages]


class Round:
    """`pages` and `players` hold the first seats, and bots any others."""

    def __init__(self, pages, players, by_keyboard=None):
        self._pages, self._players, self._by_keyboard = pages, players, by_keyboard
        self._game = players[0].room["game"]

    async def open(self):
        for _ in range(OPENING_MOVES * len(self._pages)):
            if player := await self._next_player():
                await self._move_on_page(player)

    async def skip_middle(self):
        """Plays until a move could win, with the pages away, since drawing is what costs."""
        if not await self._next_player():
            return
        links = [page.url for page in self._pages]
        for page in self._pages:
            await page.goto("about:blank")
        while (player := await self._next_player()) and not self._could_win(player.state):
            await player.act()
        # A page may play its only move as soon as it is back, so it comes last.
        turn = self._players[0].state["view"]["turn"]
        for seat in sorted(range(len(links)), key=lambda seat: seat == turn):
            await self._pages[seat].goto(links[seat])
            await settled(self._pages[seat])

    async def finish(self):
        """Pages make every move that could win. Gives the winner."""
        while player := await self._next_player():
            if self._could_win(player.state):
                await self._move_on_page(player)
            else:
                await player.act()
        last = self._players[0].state
        for page in self._pages:
            await expect_body(page, status="finished", seq=last["seq"])
        return last["view"]["winner"]

    async def _next_player(self):
        """Waits for the bots, and for every socket to agree. None once the round is over."""

        def turn():
            return self._players[0].state["view"]["turn"]

        while True:
            await self._players[0].until(lambda: (turn() or 0) < len(self._players))
            seqs = {player.state["seq"] for player in self._players}
            if len(seqs) == 1:
                return None if turn() is None else self._players[turn()]
            for player in self._players:
                await player.reach(max(seqs))

    def _could_win(self, state):
        view = state["view"]
        if self._game == "snakes":
            return view["positions"][view["turn"]] >= 94
        if self._game == "ludo":
            return ludo.winning_token(view) is not None
        return uno.may_win_now(state)

    async def _move_on_page(self, player):
        page, seq, view = self._pages[player.room["you"]], player.state["seq"], player.state["view"]
        keyboard = page is self._by_keyboard
        await page.wait_for_function("(seq) => document.body.dataset.seq >= seq", arg=seq)
        await settled(page)

        async def moved():
            return await seq_of(page) > seq or await TAKE_TURN[self._game](page, keyboard)

        token = ludo.winning_token(view) if self._game == "ludo" else None
        winning_choice = page.locator(f'{ludo.CHOICE}[data-token="{token}"]')
        if token is not None and await winning_choice.count():
            await press(page, winning_choice, keyboard)
        else:
            await until(moved)
        await player.reach(seq + 1)
