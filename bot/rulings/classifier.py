"""Softmax regression over sparse features, small enough to fit every time the bot starts."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Features = Mapping[str, float]
Vector = NDArray[np.float32]

EPOCHS = 4
STEP = 4.5


class Classifier:
    def __init__(self, examples: Sequence[Features], labels: Sequence[int]) -> None:
        self._rows: dict[str, int] = {}
        for features in examples:
            for name in features:
                self._rows.setdefault(name, len(self._rows))
        self._weights = np.zeros((len(self._rows), max(labels) + 1), dtype=np.float32)
        encoded = [self._encode(features) for features in examples]
        shuffler = np.random.default_rng(0)
        for epoch in range(EPOCHS):
            step = STEP * (1 - epoch / EPOCHS)
            for index in shuffler.permutation(len(examples)):
                rows, values = encoded[index]
                weights = self._weights[rows]
                error = _softmax(values @ weights)
                error[labels[index]] -= 1
                self._weights[rows] = weights - np.outer(step * values, error)

    def predict(self, features: Features) -> Vector:
        """The probability of each label."""
        rows, values = self._encode(features)
        return _softmax(values @ self._weights[rows])

    def _encode(self, features: Features) -> tuple[NDArray[np.intp], Vector]:
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known], dtype=np.float32)
        length = sum(value * value for value in features.values()) ** 0.5
        return np.array([self._rows[name] for name in known], dtype=np.intp), values / (length or 1)


def _softmax(scores: Vector) -> Vector:
    odds: Vector = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds
