"""Imported once by the process that test servers are forks of, to do what each would repeat."""

import gc

import uvloop  # noqa: F401

import yourturn.cli
import yourturn.stores.redis  # noqa: F401
from yourturn.web import pages

# Each fork checks these files before using them, and reads its own if they or its games differ.
pages.editions.refresh()
# Or each fork's first collection would copy all of this process's memory.
gc.freeze()
