"""Stories' pictures. Each function imports its drawing module on first use, in the worker."""

from bot.pictures import Picture, RecapCard


def recap_picture(card: RecapCard) -> Picture:
    """A night on one card."""
    from bot.story.pictures import recap

    return recap.picture(card)
