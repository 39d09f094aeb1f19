"""The TV's scoreboard and the phone's keypad behind /screen. `bot.web` serves them."""
