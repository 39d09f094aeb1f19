"""A linear classifier over sparse features, small enough to fit every time the bot starts.

Its weights are the sum of two models'. Softmax regression learns what tells close labels apart.
Naive Bayes credits every clue, even those that the regression could do without, and so copes
better with new wording.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from math import hypot
from random import Random

import numpy as np
from numpy.typing import NDArray

Features = Mapping[str, float]
Vector = NDArray[np.float32]
Example = tuple[NDArray[np.intp], Vector]  # rows of the weights, and the value of each
Lesson = tuple[Example, int]  # with its label

EPOCHS = 2
STEP = 5.0
REGRESSION, BAYES = 0.75, 0.5  # each model's say
SMOOTHING = 0.1  # the share of a question's features put down to chance and not to its label
FAINT = 0.3  # a feature whose values add up to less is dropped, to save memory


class Classifier:
    def __init__(self, examples: Iterable[Features], labels: Sequence[int]) -> None:
        self._rows, encoded = _encode(examples)
        shape = (len(self._rows), max(labels) + 1)
        lessons = list(zip(encoded, labels, strict=True))
        self._weights = _fit_bayes(lessons, shape)
        self._weights += _fit_regression(lessons, shape)

    def predict(self, features: Features) -> Vector:
        """The probability of each label."""
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known], dtype=np.float32)
        weights = self._weights[[self._rows[name] for name in known]]
        return _softmax(values @ weights / hypot(*features.values()))


def _encode(examples: Iterable[Features]) -> tuple[dict[str, int], list[Example]]:
    """Gives a row to each feature worth keeping, and scales each example to unit length."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    found, values, lengths = [], [], []
    for features in examples:
        found.append(np.array([numbers[name] for name in features]))
        values.append(np.array(list(features.values()), dtype=np.float32))
        lengths.append(hypot(*features.values()))
    kept = np.bincount(np.concatenate(found), np.concatenate(values)) >= FAINT
    rows = kept.cumsum() - 1
    encoded = [
        (rows[own[kept[own]]], value[kept[own]] / length)
        for own, value, length in zip(found, values, lengths, strict=True)
    ]
    return {name: int(rows[number]) for name, number in numbers.items() if kept[number]}, encoded


def _fit_regression(lessons: list[Lesson], shape: tuple[int, int]) -> Vector:
    weights = np.zeros(shape, dtype=np.float32)
    shuffler = Random(0)
    for _ in range(EPOCHS):
        shuffler.shuffle(lessons)
        for (rows, values), label in lessons:
            own = weights.take(rows, axis=0)
            error = _softmax(values @ own)
            error[label] -= 1
            own -= (STEP * values)[:, None] * error
            weights[rows] = own
    weights *= REGRESSION
    return weights


def _fit_bayes(lessons: list[Lesson], shape: tuple[int, int]) -> Vector:
    """The log of how much commoner each feature is under each label than at large."""
    weights = np.zeros(shape, dtype=np.float32)
    for (rows, values), label in lessons:
        weights[rows, label] += values
    at_large = weights.sum(axis=1, keepdims=True) / weights.sum()
    # In place throughout: the matrix is the bulk of the finder's memory.
    weights *= (1 - SMOOTHING) / weights.sum(axis=0)
    weights /= at_large
    weights += SMOOTHING
    np.log(weights, out=weights)
    weights *= BAYES
    return weights


def _softmax(scores: Vector) -> Vector:
    odds: Vector = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds
