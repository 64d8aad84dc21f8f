"""Plays Snakes & Ladders through the page."""

from tests.browser.games.dice import ROLL, use


async def take_turn(page, keyboard=False):
    """Makes one move if the page has one to make, and tells whether it did."""
    return await use(page, ROLL, keyboard)
