"""The kit that each feature's pictures are drawn with: values in, a PNG and its alt text out.

From a coroutine: `await in_worker(rating_chart, name, points)`.
"""

from bot.pictures.values import Highlight, Picture, RecapCard, RecapLine

__all__ = ["Highlight", "Picture", "RecapCard", "RecapLine"]
