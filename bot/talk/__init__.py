"""Plain words to the bot, read into the actions that buttons and commands have."""
