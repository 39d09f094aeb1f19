"""Stories, worked out from results alone."""
