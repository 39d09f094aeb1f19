"""Turning the site on and off, and the address in its links."""

import socket
from unittest.mock import patch

import pytest

from bot.app import create_bot
from bot.web.site import Address, parse_address, url_of
from tests.harness import open_party, refusal
from tests.screen.support import open_site


async def test_the_site_stops_with_the_client(site):
    tv = await site.watcher()
    await site.party.bot.close()
    with pytest.raises(ConnectionRefusedError):
        await site.connect()
    await site.start_again()
    assert (await site.open(tv.link)).state == tv.state


async def test_a_port_in_use_is_explained_and_the_bot_runs_on(tmp_path, caplog):
    with socket.create_server(("127.0.0.1", 0)) as other:
        bot = create_bot(tmp_path / "a.db", web=f"127.0.0.1:{other.getsockname()[1]}")
        async with open_party(tmp_path / "a.db", bot) as party:
            assert "another program is using that port" in caplog.text
            assert "another program is using that port" in refusal(await party.run("screen"))
            await party.tap(await party.start(), "Ann +1")
            assert await party.score() == [1, 0]


@pytest.mark.parametrize(
    ("web", "web_url"),
    [
        *((web, None) for web in ("yes", "8077", ":8077", "127.0.0.1", "127.0.0.1:99999", "[::1")),
        *(("127.0.0.1:0", url) for url in ("die.example.org", "ftp://x", "http://x:port")),
    ],
)
async def test_a_mistyped_setting_is_named_and_the_bot_runs_on(tmp_path, caplog, web, web_url):
    bot = create_bot(tmp_path / "a.db", web=web, web_url=web_url)
    async with open_party(tmp_path / "a.db", bot) as party:
        assert f"is “{web_url or web}”, but it needs" in caplog.text
        assert "The web page is off" in refusal(await party.run("screen"))


@pytest.mark.parametrize("text", ["[::1]:80", "http://[::1]:80/"])
def test_an_address_may_be_ipv6_or_pasted_from_a_browser(text):
    assert url_of(parse_address(text)) == "http://[::1]:80"


async def test_behind_a_proxy_links_and_posts_go_by_its_address(tmp_path):
    async with open_site(tmp_path / "a.db", web_url="https://die.example.org/yard/") as site:
        start, _, secret = (await site.watching_link()).rpartition("/")
        assert start == "https://die.example.org/yard"
        post = {
            "json": {"phone": "a", "number": 1, "does": "queue-in:", "text": "Rach"},
            "headers": {"Origin": "https://die.example.org"},
        }
        assert await site.status(f"http://{site.address}/{secret}/tap", "POST", **post) == 200


def test_links_use_the_default_routes_address():
    with patch("bot.web.site.socket.socket") as opened:
        probe = opened.return_value.__enter__.return_value
        probe.getsockname.return_value = ("192.168.1.20", 40000)
        assert url_of(Address("0.0.0.0", 8077)) == "http://192.168.1.20:8077"
        probe.connect.side_effect = OSError("Network is unreachable")
        assert url_of(Address("0.0.0.0", 8077)) == "http://127.0.0.1:8077"


async def test_when_it_is_off_screen_says_how_to_turn_it_on(party):
    assert "beerdie setup" in refusal(await party.run("screen"))
