"""Reads the network and the sentences that network.go wrote."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

BOUNDARY = 1


class Task:
    """The weights as float32 arrays, and the sentences as word ids."""

    def __init__(self, path: str) -> None:
        self.json = json.loads(Path(path).read_bytes())
        network = self.json["Network"]
        embedding = network["Embedding"]
        dim = embedding["Dim"]
        self.widths: list[int] = network["Widths"]
        self.vectors = matrix(embedding["Values"], dim) * matrix(embedding["Scales"], 1)
        self.vectors[: BOUNDARY + 1] = matrix(network["Learned"], dim)
        # For each width, an array of positions x filters x dimensions.
        taps = matrix(network["Taps"], dim).reshape(-1, network["Filters"], dim)
        self.taps = np.split(taps, np.cumsum(self.widths)[:-1])
        self.bias = matrix(network["FilterBias"], 1).ravel()
        self.output = matrix(network["Output"], len(self.bias))
        self.output_bias = matrix(network["OutputBias"], 1).ravel()

    def batches(self, size: int) -> list[tuple[list[int], Any]]:
        """Return indexes and ids in batches of like length, which need little padding."""
        rows = [[BOUNDARY, *ids, BOUNDARY] for ids in self.json["Sentences"]]
        order = sorted(range(len(rows)), key=lambda i: len(rows[i]))
        batches = []
        for start in range(0, len(order), size):
            indexes = order[start : start + size]
            ids = np.full((len(indexes), len(rows[indexes[-1]])), BOUNDARY)
            for row, i in zip(ids, indexes, strict=True):
                row[: len(rows[i])] = rows[i]
            batches.append((indexes, ids))
        return batches

    def even_batches(self, tokens: int) -> list[tuple[list[int], Any]]:
        """Return batches of about so many tokens, with no padding at all."""
        by_length = defaultdict(list)
        for i, ids in enumerate(self.json["Sentences"]):
            by_length[len(ids)].append(i)
        batches = []
        for length, group in by_length.items():
            size = max(tokens // (length + 2), 1)
            for start in range(0, len(group), size):
                indexes = group[start : start + size]
                rows = [[BOUNDARY, *self.json["Sentences"][i], BOUNDARY] for i in indexes]
                batches.append((indexes, np.array(rows)))
        return batches


def matrix(values: list[float], columns: int) -> Any:
    """Return row-major values as an array."""
    return np.array(values, dtype=np.float32).reshape(-1, columns)
