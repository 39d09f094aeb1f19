"""Reading a sentence: into `tokens`, and those into `results` or `requests`."""
