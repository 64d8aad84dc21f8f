import os
from unittest.mock import patch

from yourturn.settings import Settings


def settings_from(variables, kind=Settings):
    """As a server would read them, were these its only variables."""
    with patch.dict(os.environ, variables, clear=True):
        return kind()
