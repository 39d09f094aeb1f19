"""The one wiring point, used by the command line, the demo and the tests."""

from pathlib import Path

from bot.services.container import Services
from cogs.client import BeerDieBot


def create_bot(database: Path, *, message_content: bool = True) -> BeerDieBot:
    """A client that isn't logged in. It opens `database` in `setup_hook`, and closes it in
    `close()`. Without `message_content`, everything works but the fives watch."""
    return BeerDieBot(Services(Path(database)), message_content=message_content)
