"""Imported once by the process that test servers are forks of, to do what each would repeat."""

import gc

import uvloop  # noqa: F401

import yourturn.cli
import yourturn.stores.redis  # noqa: F401
from yourturn.web import pages

# Each fork checks this build before using it, and makes its own if its files or games differ.
pages.builder._check()
pages.builder._checked_at = 0.0
# Or each fork's first collection would copy all of this process's memory.
gc.freeze()
