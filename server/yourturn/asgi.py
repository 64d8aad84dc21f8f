"""The server as a plain ASGI app, set up by the `YOURTURN_` variables.

Run it with `uvicorn yourturn.asgi:app`, or mount `app` in another app. See docs/hosting.md.
"""

from yourturn.platforms import with_platform_defaults
from yourturn.settings import EmbeddedSettings, warn_of_misspelt_variables
from yourturn.web.app import create_app
from yourturn.web.lifetime import HubLifetime
from yourturn.web.services import Services

__all__ = ["app", "lifespan"]

warn_of_misspelt_variables()
_services = Services.from_settings(with_platform_defaults(EmbeddedSettings()))
_lifetime = HubLifetime(_services.hub)

app = create_app(_services, _lifetime)
lifespan = _lifetime.lifespan
