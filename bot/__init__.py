"""Beer Die for Discord. `bot.app.create_bot` is the one public name."""
