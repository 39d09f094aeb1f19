"""The one wiring point, used by the command line, the demo and the tests."""

from pathlib import Path

from bot.container import Services
from bot.web.site import Site
from cogs.client import BeerDieBot


def create_bot(
    database: Path,
    *,
    message_content: bool = True,
    web: str | None = None,
    web_url: str | None = None,
) -> BeerDieBot:
    """A client that isn't logged in. It opens `database` in `setup_hook`, and closes it in
    `close()`. Without `message_content`, everything works but the fives watch. For as long, it
    serves the web page at `web`, like "0.0.0.0:8077", with links that begin with `web_url`."""
    services = Services(Path(database))
    site = Site(services, web, web_url) if web else None
    return BeerDieBot(services, message_content=message_content, site=site)
