"""Times a peer's work, without its imports and the loading of its model."""

import json
import time
from collections.abc import Callable


def report(work: Callable[[], object]) -> None:
    """Do the work, and print its sample for measure.go."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(json.dumps({"wall": wall, "cpu": cpu}))
