"""Prints the settings that the `yourturn` command makes of some flags and variables.

Standard input holds a JSON list of [flags, variables]. No server is started.
"""

import json
import os
import sys
from unittest.mock import patch

from yourturn import cli
from yourturn.settings import Settings


class SettingsMade(BaseException):
    pass


def settings_from(flags, variables):
    initialise = Settings.__init__

    def stop_once_made(settings, *arguments, **keywords):
        initialise(settings, *arguments, **keywords)
        raise SettingsMade({**vars(settings), "rate_limits": settings.rate_limits})

    with (
        patch.object(Settings, "__init__", stop_once_made),
        patch.object(sys, "argv", ["yourturn", *flags]),
        patch.dict(os.environ, variables),
    ):
        try:
            cli.main()
        except SettingsMade as made:
            return {name: repr(value) for name, value in made.args[0].items()}


if __name__ == "__main__":
    print(json.dumps([settings_from(*case) for case in json.load(sys.stdin)]))
