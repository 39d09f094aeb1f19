"""The `beerdie` command. Each subcommand imports what it needs, so that quick ones stay quick."""

import argparse
import asyncio
import io
import logging
import sys
from functools import partial
from pathlib import Path

from bot.cli.config import BadSetting, check_not_new_by_accident, load_config, note_database
from bot.cli.database import forget, make_backup
from bot.cli.ruling import answer_questions
from bot.cli.setup import set_up
from bot.cli.sheets import add_import_options, export, import_sheet
from bot.common.errors import Refusal
from bot.common.wording import counted

# sysexits' EX_CONFIG. The systemd unit doesn't restart after it.
NEEDS_THE_OPERATOR = 78


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "beerdie", description="The Beer Die bot. With no command, runs it."
    )
    parser.set_defaults(run=_run, new_database=False)
    commands = parser.add_subparsers(title="commands")

    def command(name: str, run: object, help_: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=help_, description=help_)
        sub.set_defaults(run=run)
        return sub

    command("setup", set_up, "Save the bot's token, set the bot up on Discord and print its invite")
    start = command("start", _start, "Run the bot if a token is set, and the demo otherwise")
    demo = command("demo", _demo, "Try the bot on a simulated Discord in the browser")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    ruling = command("ruling", answer_questions, "Answer a rules question")
    ruling.add_argument("question", nargs="*", help="with none, one per line of standard input")
    ruling.add_argument("--rulebook", choices=["commission", "backyard"], default="commission")
    ruling.add_argument("--json", action="store_true", help="print a line of JSON for each")
    export_ = command("export", export, "Print everything as JSON, or one server's games as CSV")
    export_.add_argument("--guild", type=_server_id, metavar="ID", help="only this server")
    export_.add_argument("--format", choices=["json", "csv", "players"], default="json")
    import_ = command("import", import_sheet, "Import a score sheet, while the bot is stopped")
    import_.add_argument("file", type=Path, metavar="FILE")
    import_.add_argument("--guild", type=_server_id, metavar="ID", required=True, help="the server")
    add_import_options(import_)
    backup = command("backup", make_backup, "Copy the database safely, also while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    forget_ = command("forget", forget, "Delete all of a server's data, while the bot is stopped")
    forget_.add_argument("--guild", type=_server_id, metavar="ID", required=True, help="the server")
    for opener in (parser, start, import_):
        opener.add_argument(
            "--new-database",
            action="store_true",
            default=argparse.SUPPRESS,  # or a subcommand's default would override the parser's flag
            help="begin an empty database, though the bot has run on another",
        )
    return parser


def main(argv: list[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows pipes would choke on players' names
    logging.getLogger("discord.client").addFilter(_not_about_voice)
    try:
        return int(arguments.run(arguments) or 0)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except BrokenPipeError:
        pass
    except OSError as error:
        print(f"{error.filename or 'Error'}: {error.strerror}", file=sys.stderr)
    except (KeyboardInterrupt, EOFError):
        return 130
    return 1


def _not_about_voice(record: logging.LogRecord) -> bool:
    """discord.py warns that its voice libraries are missing. The bot has no use for them."""
    return "voice will NOT be supported" not in record.getMessage()


def _server_id(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**63:
        raise argparse.ArgumentTypeError(
            "a server id is a long number: use Copy Server ID in Discord"
        )
    return int(text)


def _start(arguments: argparse.Namespace) -> int:
    if load_config().token:
        return _run(arguments)
    print("No token is set, so here is the demo. To use Discord itself, run: scripts/start setup")
    _demo(argparse.Namespace(no_browser=False))
    return 0


def _run(arguments: argparse.Namespace) -> int:
    from bot.app import create_bot
    from bot.storage.errors import StorageError
    from cogs.running import run_until_stopped
    from cogs.running.login import BadToken

    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )

    def opened(games: int) -> None:
        print(f"The database is {config.database.absolute()}, with {counted(games, 'game')}.")
        sys.stdout.flush()
        note_database(config.database)

    try:
        config = load_config()
        if not config.token:
            raise BadSetting(
                "DISCORD_TOKEN isn't set. Save your bot's token with: beerdie setup\n"
                "To try the bot without one, run: beerdie demo"
            )
        if not arguments.new_database:
            check_not_new_by_accident(config.database)
        create = partial(create_bot, config.database, web=config.web, web_url=config.web_url)
        asyncio.run(
            run_until_stopped(lambda chat: create(message_content=chat), config.token, opened)
        )
    except (BadSetting, BadToken, StorageError) as refusal:
        print(refusal, file=sys.stderr)
        return NEEDS_THE_OPERATOR
    return 0


def _demo(arguments: argparse.Namespace) -> None:
    try:
        from bot.demo import run_demo

        config = load_config()
        asyncio.run(
            run_demo(open_browser=not arguments.no_browser, web=config.web, web_url=config.web_url)
        )
    except ImportError as error:
        raise Refusal(
            f"The demo needs its extra ({error}). In the project's folder, run: "
            'pip install ".[demo]"'
        ) from None
