"""The tables of a SQLite store, and how an older file is brought up to them."""

import sqlite3
from contextlib import suppress

from yourturn.stores.sqlite.old_rooms import OldRooms
from yourturn.stores.sqlite.rooms import Rooms
from yourturn_engine.storage import FORMAT

APPLICATION_ID = int.from_bytes(b"Turn", "big")

TABLES = """
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    due_running INTEGER,
    due_calendar INTEGER
) WITHOUT ROWID;
CREATE INDEX rooms_expiry ON rooms (expires_at);
CREATE INDEX rooms_due_running ON rooms (due_running) WHERE due_running IS NOT NULL;
CREATE INDEX rooms_due_calendar ON rooms (due_calendar) WHERE due_calendar IS NOT NULL;
CREATE TABLE parts (
    code TEXT NOT NULL,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (code, name)
);
-- With rowids, so that the rounds being played share a few pages at the end.
CREATE TABLE rounds (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    version INTEGER NOT NULL,
    due_running INTEGER,
    state BLOB NOT NULL,
    PRIMARY KEY (code, number)
);
CREATE INDEX rounds_due_running ON rounds (due_running) WHERE due_running IS NOT NULL;
CREATE TABLE log (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (code, number, position)
) WITHOUT ROWID;
CREATE TABLE history (
    code TEXT NOT NULL,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (code, kind, number)
);
-- Those whose traces may still be in the files: see wiping.py.
CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT);
-- Older formats may have these three already. The clock has one row: see clock.py.
CREATE TABLE IF NOT EXISTS server_values (name TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS probe (filler BLOB);
CREATE TABLE IF NOT EXISTS clock (trusted_time INTEGER NOT NULL, doubted_seconds INTEGER NOT NULL);
INSERT INTO clock SELECT 0, 0 WHERE NOT EXISTS (SELECT 1 FROM clock);
"""

FORMAT_1_TABLES = ("rooms", "rounds", "log")
FORMAT_2_TABLES = ("parts", "journal", "summaries", "packed_logs", "to_pack", "to_erase")
OLD_TABLES = {0: (), 1: FORMAT_1_TABLES, 2: FORMAT_1_TABLES + FORMAT_2_TABLES}


def migrate(db: sqlite3.Connection, found: int) -> None:
    """In one transaction, so a process that is killed halfway leaves the file as it was."""
    renames = "".join(f"ALTER TABLE {name} RENAME TO old_{name};" for name in OLD_TABLES[found])
    with db:
        db.executescript(f"BEGIN IMMEDIATE; {renames} {TABLES}")
        if found:
            _move_rooms(db, found)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT}")
    if found:
        # Gives back the old tables' space, if the disk has room for that.
        with suppress(sqlite3.OperationalError):
            db.execute("VACUUM")


def _move_rooms(db: sqlite3.Connection, found: int) -> None:
    old, new = OldRooms(db, found, prefix="old_"), Rooms(db)
    for (code,) in db.execute("SELECT code FROM old_rooms ORDER BY code"):
        if room := old.dump(code, with_past=True):
            new.add(room)
    if found == 1:
        last_played = "SELECT coalesce(max(played_at), 0) FROM old_rooms"
        db.execute(f"UPDATE clock SET trusted_time = ({last_played})")
    for name in OLD_TABLES[found]:
        db.execute(f"DROP TABLE old_{name}")
