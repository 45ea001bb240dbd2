"""Trains a task's network for one epoch in PyTorch, with frozen word vectors."""

import random
import sys
from typing import Any

import torch
from task import Task
from timing import report
from torch.nn import functional


class Network(torch.nn.Module):
    """The CNN as a matrix product over unfolded windows, which is faster than Conv1d."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self.task = task
        self.vectors = torch.from_numpy(task.vectors)
        self.taps = torch.nn.ParameterList(torch.from_numpy(taps).transpose(0, 1).flatten(1) for taps in task.taps)
        self.bias = torch.nn.Parameter(torch.from_numpy(task.bias))
        self.output = torch.nn.Linear(len(task.bias), 2)

    def forward(self, ids: Any) -> Any:
        """Return the two logits of each row."""
        words, dim = functional.embedding(ids, self.vectors).flatten(1), self.vectors.shape[1]
        pooled = [functional.linear(words.unfold(1, taps.shape[1], dim), taps).max(dim=1).values for taps in self.taps]
        active = functional.relu(torch.cat(pooled, dim=1) + self.bias)
        return self.output(functional.dropout(active, self.task.json["Config"]["Dropout"]))


def main() -> None:
    """Time an epoch, after a few steps to warm up."""
    torch.set_num_threads(1)
    task = Task(sys.argv[1])
    config, labels = task.json["Config"], torch.tensor(task.json["Requirements"]).long()
    batches = [(torch.from_numpy(ids), labels[indexes]) for indexes, ids in task.batches(config["Batch"])]
    random.Random(1).shuffle(batches)
    network = Network(task)
    optimizer = torch.optim.Adam(network.parameters(), lr=config["LearningRate"], fused=True)

    def train(steps: int) -> None:
        for ids, truth in batches[:steps]:
            optimizer.zero_grad()
            functional.cross_entropy(network(ids), truth).backward()
            optimizer.step()

    train(5)
    report(lambda: train(len(batches)))


main()
