"""/help, the welcome, the time zone and housekeeping."""
