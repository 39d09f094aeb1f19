"""`beerdie setup`."""

import argparse
import asyncio
import getpass
import sys

from bot.cli.config import ENV_FILE, TOKEN, WEB, load_config, save_setting, token_from

_HOUSE_NETWORK = "0.0.0.0:8077"


def set_up(_: argparse.Namespace) -> None:
    from cogs.running.application import set_up_application
    from cogs.running.login import PORTAL, Unreachable

    print(f"At {PORTAL}, choose your bot, then Bot, then Reset Token.")
    token = token_from(_ask_for_token().strip() or load_config().token)
    try:
        report = asyncio.run(set_up_application(token))
    except Unreachable as error:
        report = [
            str(error),
            "The token is unchecked, and the bot can't hear chat yet. Once you are online, run "
            "setup again and just press Enter.",
        ]
    save_setting(TOKEN, token)
    print(f"\nSaved the token in {ENV_FILE.resolve()}.", *report, sep="\n")
    if load_config().token != token:
        print(f"\nAnother {TOKEN} is set in the environment, and wins over this one. Remove it.")
    _offer_web_page()
    print("\nThen start the bot from this folder, with scripts/start or beerdie.")


def _offer_web_page() -> None:
    if address := load_config().web:
        print(f"\nThe web page for a TV and guests is on, at {address}. {WEB} sets that.")
        return
    print("\nThe bot can also serve a scoreboard for a TV, and a page for guests without Discord.")
    if said_yes("Open port 8077 to this machine's networks for that?"):
        save_setting(WEB, _HOUSE_NETWORK)
        print(f"Saved {WEB}={_HOUSE_NETWORK}. /screen in Discord gives a channel's link.")


def said_yes(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:  # a script has piped in no answer
        return False


def _ask_for_token() -> str:
    question = "Paste the token, or press Enter to keep the saved one"
    # In the classic Windows console, Ctrl+V doesn't paste into a hidden prompt.
    if sys.stdin.isatty() and sys.platform != "win32":
        return getpass.getpass(f"{question} (it won't show): ")
    return input(f"{question}: ")
