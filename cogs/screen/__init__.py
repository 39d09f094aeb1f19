"""/screen, which gives the links to a channel's web page."""
