"""The web server and the browser's files. What its pages show and do is in `bot.screen`."""
