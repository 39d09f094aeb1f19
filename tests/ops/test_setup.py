"""`beerdie setup`, against the stand-in for Discord."""

import io
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli import config
from bot.cli.config import DATABASE, ENV_FILE, Config, load_config
from tests.ops.stand_in import TOKEN
from tests.ops.stand_in.api import CONTENT_ALLOWED
from tests.ops.support import beerdie


@pytest.fixture
def set_up(database, stand_in, monkeypatch, capsys):
    async def run(typed=f"{TOKEN}\n"):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        code, told = await beerdie("setup"), "".join(capsys.readouterr())
        assert TOKEN not in told
        return code, told

    return run


async def test_setup_leaves_nothing_to_do_in_the_portal(set_up, stand_in):
    code, told = await set_up()
    application = stand_in.application
    install = application["integration_types_config"]["0"]["oauth2_install_params"]
    assert code == 0
    assert load_config().token == TOKEN
    assert application["flags"] == CONTENT_ALLOWED
    assert "/game start" in application["description"]
    assert install == application["install_params"]
    assert "bot" in install["scopes"]
    assert "client_id=1000" in told
    assert f"permissions={install['permissions']}" in told
    assert not stand_in.gateway.logins


async def test_the_operators_own_settings_stay(set_up, stand_in):
    members_intent = 1 << 15
    stand_in.application |= {"description": "Ours", "bot_public": False, "flags": members_intent}
    code, told = await set_up()
    assert code == 0
    assert "Couldn't" not in told
    assert "client_id=1000" in told
    assert stand_in.application["description"] == "Ours"
    assert stand_in.application["flags"] == members_intent | CONTENT_ALLOWED


async def test_what_setup_cannot_mend_is_named_and_the_rest_is_done(set_up, stand_in):
    stand_in.application |= {"bot_require_code_grant": True, "interactions_endpoint_url": "x"}
    stand_in.failing["PATCH /applications/@me"] = 403
    code, told = await set_up()
    assert code == 0
    assert "Couldn't set the Message Content Intent" in told
    assert "Code Grant" in told
    assert "Endpoint URL" in told
    assert stand_in.application["description"]


async def test_in_an_outage_the_token_is_saved_and_enter_finishes_later(set_up, stand_in):
    stand_in.failing["GET /users/@me"] = 503
    code, told = await set_up()
    assert code == 0
    assert "Can't reach Discord" in told
    assert load_config().token == TOKEN
    assert "Invite it" in (await set_up("\n"))[1]
    assert stand_in.gateway.allows_content


async def test_a_token_that_discord_refuses_does_not_replace_a_good_one(set_up):
    await set_up()
    code, told = await set_up("mistyped.token\n")
    assert code == 1
    assert "refused the token" in told
    assert load_config().token == TOKEN


@pytest.mark.parametrize("typed", ["", "\n", "two words\n", "https://discord.com/oauth2\n"])
async def test_setup_saves_nothing_that_isnt_a_token(set_up, typed):
    assert (await set_up(typed))[0] != 0
    assert not ENV_FILE.exists()


async def test_setup_replaces_the_token_and_keeps_the_rest(set_up, monkeypatch):
    monkeypatch.delenv(DATABASE)
    lines = f"{config.TOKEN}: mistyped\n# Keep it secret\n{config.TOKEN}=old\n{DATABASE}=José.db\n"
    ENV_FILE.write_text(lines, "utf-16")
    assert (await set_up(f' "{TOKEN}" \n'))[0] == 0
    assert load_config() == Config(TOKEN, Path("José.db"))
    saved = ENV_FILE.read_text("utf-8")
    assert saved.count(config.TOKEN) == 1
    assert "# Keep it secret" in saved
    assert os.name != "posix" or ENV_FILE.stat().st_mode & 0o777 == 0o600


async def test_a_token_in_the_environment_is_pointed_out(set_up, monkeypatch):
    monkeypatch.setenv(config.TOKEN, "stale")
    assert "wins over this one" in (await set_up())[1]


@pytest.mark.parametrize(("platform", "hidden"), [("linux", True), ("win32", False)])
async def test_the_prompt_is_hidden_except_where_that_breaks_pasting(
    set_up, monkeypatch, platform, hidden
):
    prompts = []
    monkeypatch.setattr("getpass.getpass", lambda prompt: prompts.append(prompt) or TOKEN)
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr("bot.cli.setup.sys", SimpleNamespace(platform=platform, stdin=terminal))
    assert (await set_up())[0] == 0
    assert bool(prompts) == hidden


@pytest.mark.parametrize(("answer", "address"), [("Y\n", "0.0.0.0:8077"), ("\n", ""), ("", "")])
async def test_setup_offers_the_web_page(set_up, answer, address):
    code, told = await set_up(f"{TOKEN}\n{answer}")
    assert code == 0
    assert "scoreboard for a TV" in told
    assert (load_config().token, load_config().web) == (TOKEN, address)
    assert ("is on, at 0.0.0.0:8077" in (await set_up("\n"))[1]) == bool(address)
