"""Which tests `scripts/test` leaves for `--all`, besides any that carry the `slow` mark themselves.

They need a program that is not installed by default, or they take long and rarely break.
"""

import inspect

# As a fixture that a test names, or as the value of one of its parameters.
PROGRAMS = {"cluster", "own_cluster", "firefox", "webkit"}
# How the test's id begins, after "tests/".
PLACES = (
    # They build or install packages, or run an earlier release.
    "browser/test_packages.py",
    "packages/",
    "release/test_format_1.py",
    "release/test_guide_game.py",
    "release/test_programs.py",
    "server/test_install.py",
    # They wait through outages, timeouts and restarts in real time, some behind Caddy.
    "browser/shell/test_connections.py",
    "browser/shell/test_outages.py",
    "browser/test_hosting.py",
    "browser/test_late_stylesheet.py",
    "sdk/test_faults.py",
    "server/hosting/test_deadlines.py",
    "server/hosting/test_redis_faults.py",
    "server/hosting/test_redis_recovery.py",
    "server/hosting/test_rough_clients.py",
    "server/hosting/test_sqlite_faults.py",
    "server/test_clock_steps.py",
    # They start many processes, or a fresh Python for each test.
    "browser/test_mounted.py",
    "browser/test_sharing.py",
    "server/hosting/test_backups.py",
    "server/hosting/test_copy_store.py",
    "server/hosting/test_migration.py",
    "server/test_asgi.py::test_a_mounted_app",
    # They play long rounds, or make crowds and fuzzed requests.
    "browser/fairness/test_cheats.py",
    "browser/fairness/test_rounds.py",
    "browser/games/test_whole_rounds.py",
    "browser/night/test_whole_evening.py",
    "browser/night/test_tables.py::test_twenty_tables",
    "browser/test_evening.py",
    "browser/test_game_night.py",
    "browser/test_slow_game.py",
    "engine/test_contract_suite.py::test_a_round_that_never_ends",
    "sdk/test_arena.py",
    "sdk/test_examples.py",
    "sdk/test_levels.py",
    "server/hosting/test_crowds.py",
    "server/hosting/test_heavy_requests.py",
    "server/simulation/test_simulation.py::test_a_",
    "server/test_openapi.py",
    # They repeat screens at many sizes, or under each house rule.
    "browser/games/test_ludo_house_rules.py",
    "browser/games/test_tight_screens.py",
    "browser/shell/test_tight_screens.py",
)


def is_slow(item):
    given = item.callspec.params.values() if hasattr(item, "callspec") else ()
    named = {*inspect.signature(item.function).parameters, *(v for v in given if type(v) is str)}
    return bool(named & PROGRAMS) or item.nodeid.removeprefix("tests/").startswith(PLACES)
