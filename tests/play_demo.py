"""Plays a game in the demo, in Chromium at phone width: python -m tests.play_demo FOLDER

Screenshots of each step are left in FOLDER.
"""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Phone:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.chat = page.locator("#channel-message-list")

    def settle(self):
        self.page.wait_for_timeout(150)
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    def tap(self, label):
        self.page.wait_for_timeout(1500)  # or it could be taken for a double tap
        self.page.get_by_role("button", name=label, exact=True).last.click()
        self.settle()

    def type(self, text):
        self.page.locator("#channel-composer-input").fill(text)
        self.tap("Send")

    def command(self, name, /, **options):
        self.page.locator("#channel-composer-input").fill(f"/{name}")
        self.page.get_by_role("option", name=name).first.click()
        for value in options.values():
            self.page.keyboard.type(value)
            self.settle()
        self.tap("Send")

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def sees(self, text, screenshot=None):
        expect(self.chat).to_contain_text(text)
        if screenshot:
            self.page.wait_for_timeout(300)
            self.page.locator("#channel-timeline").evaluate("e => e.scrollTop = e.scrollHeight")
            self.page.screenshot(path=self.folder / f"{screenshot}.png")


@contextmanager
def open_demo(folder):
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=QUIET
                )
                page = browser.new_page(viewport=PHONE, device_scale_factor=2)
                expect.set_options(timeout=20_000)
                page.goto(address)
                yield Phone(page, folder)
        finally:
            demo.send_signal(signal.SIGINT)


def play(phone):
    phone.sees("Sample season (simulated)", "lobby")
    for name, team in [("Cy", "red"), ("Dee", "red"), ("Ann", "blue"), ("Bo", "blue")]:
        phone.become(name)
        phone.tap(f"Join {team}")
    phone.tap("Start")
    phone.sees("0–0", "start")
    for scorer in ("Ann", "Cy", "Bo", "Ann", "Dee", "Cy", "Bo"):
        phone.tap(f"{scorer} +1")
    phone.tap("Plunk")
    phone.tap("Ann")
    phone.sees("Cy or Dee finishes", "plunk")
    phone.tap("Dee's cup")
    phone.sees("bizz–3")
    phone.type("that makes five")
    phone.sees("said a forbidden number", "board")
    phone.command("ruling", question="it clipped dees cup and went off the back is that ours")
    phone.sees("no point", "ruling")
    phone.tap("Ann +1")
    phone.tap("Ann +1")
    phone.sees("Ann & Bo win")
    phone.command("recap")
    phone.sees("Best of the night")
    phone.page.wait_for_timeout(3000)  # for the picture, which the page loads afterwards
    phone.sees("Best of the night", "recap")


def play_dye_by_results(phone):
    phone.command("house preset", name="dye")
    phone.tap("Rematch")
    phone.tap("FIFA")
    phone.sees("Who kicked it", "fifa")
    phone.tap("Cy")
    phone.sees("+1 to Cy & Dee", "dye")
    for label in ("Undo", "More", "Result only", "Queue", "Noor", "Kenji", "Cy & Dee won"):
        phone.tap(label)
    phone.sees("What did Ann & Bo score?", "losers-score")
    for label in ("8", "Queue", "Ann & Bo again", "Start"):
        phone.tap(label)
    phone.sees("Noor & Kenji won", "next-game")


if __name__ == "__main__":
    with open_demo(Path(sys.argv[1])) as phone:
        play(phone)
        play_dye_by_results(phone)
    print("Played a game in the demo.")
