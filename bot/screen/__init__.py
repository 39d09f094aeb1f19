"""What a channel's web page shows, and who may open it. `bot.web` serves it."""
