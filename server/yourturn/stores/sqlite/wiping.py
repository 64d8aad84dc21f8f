"""Takes the last traces of an erasure out of the files, a slice at a time, while play goes on.

`secure_delete` zeroes a deleted row, but two kinds of copy outlive it: old pages in the write-ahead
log, and what a page keeps in its unallocated region after rows have moved to another. SQLite's one
remedy for those is VACUUM, which stops all play. So that region is zeroed here, in the file. No
reader looks at it (see "B-tree Pages" in SQLite's file format), so a crash halfway is harmless.
"""

import asyncio
import os
import struct
import time
from collections.abc import Iterator

from yourturn.stores.sqlite.connection import LOCK_RETRY_SECONDS, Connection
from yourturn.stores.sqlite.file import StoreFile

SLICE_BYTES = 8 * 2**20
# A b-tree page's kind, its number of cells, and where their content starts.
PAGE_HEADER = struct.Struct(">B2xHH")
HEADER_BYTES_BY_KIND = {2: 12, 5: 12, 10: 8, 13: 8}


class Wiper:
    def __init__(self, file: StoreFile, connection: Connection) -> None:
        self._file = file
        self._db = file.db
        self._connection = connection
        self._one_pass = asyncio.Lock()

    def note_erasure(self) -> int:
        """In the transaction that erases, so that the next start finishes the job after a crash."""
        return self._db.execute("INSERT INTO erasures DEFAULT VALUES").lastrowid or 0

    async def wipe(self, erasure: int | None = None, patience: float = 0) -> None:
        """That erasure, or all. It gives up if another program keeps reading the store."""
        give_up_at = time.monotonic() + patience
        async with self._one_pass:
            query = "SELECT min(id), max(id) FROM erasures"
            first, last = await self._connection.read(lambda: self._db.execute(query).fetchone())
            if first is None or first > (erasure or last):
                return
            offset: int | None = 0
            while offset is not None:
                start, offset = offset, await self._connection.in_thread(self._wipe_slice, offset)
                if offset != start:
                    give_up_at = time.monotonic() + patience
                elif time.monotonic() >= give_up_at:
                    return
                else:
                    await asyncio.sleep(LOCK_RETRY_SECONDS)
            await self._connection.write(self._forget, last)

    def _forget(self, last: int) -> None:
        self._db.execute("DELETE FROM erasures WHERE id <= ?", (last,))

    def _wipe_slice(self, offset: int) -> int | None:
        """Gives where to go on from, or None at the end of the file."""
        # With the log empty, the file has the only copy of each page.
        if not self._file.checkpoint("TRUNCATE"):
            return offset
        (page_size,) = self._db.execute("PRAGMA page_size").fetchone()
        (page_count,) = self._db.execute("PRAGMA page_count").fetchone()
        raw = self._file.raw
        raw.seek(offset)
        regions = list(_dirty_regions(raw.read(SLICE_BYTES), page_size, page_count))
        for start, end in regions:
            raw.seek(offset + start)
            raw.write(bytes(end - start))
        if regions:
            os.fsync(raw.fileno())
            # Or SQLite would write those bytes back from its cache.
            self._db.execute("PRAGMA shrink_memory")
        return offset + SLICE_BYTES if offset + SLICE_BYTES < page_size * page_count else None


def _dirty_regions(pages: bytes, page_size: int, page_count: int) -> Iterator[tuple[int, int]]:
    """The unallocated regions that hold anything but zeros."""
    zeros = memoryview(bytes(page_size))
    for page in range(0, len(pages) - page_size + 1, page_size):
        kind, cells, content = PAGE_HEADER.unpack_from(pages, page)
        # Any other page starts with zeros or a page's number, whose first byte is too low for this.
        if kind in HEADER_BYTES_BY_KIND and kind > page_count >> 24:
            start = HEADER_BYTES_BY_KIND[kind] + 2 * cells
            if start < content <= page_size and not pages.startswith(
                zeros[start:content], page + start
            ):
                yield page + start, page + content
