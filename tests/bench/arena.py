"""What a guess by a built-in tree costs in the arena, and how time and memory grow with the games."""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from tests.bench.floor import measure_floor
from tests.cli import BULLRING

MOST_FLOORS = 25
FEW, MANY = 10_000, 100_000
MOST_TIME_GROWTH = 1.25
"""The cost of a guess with many games, against that with few."""
MOST_MEMORY_GROWTH = 1.1
FLOOR_EVERY_SECONDS = 5


class Run(NamedTuple):
    games: int
    guesses: int
    cpu: float
    floor: float
    peak_mib: float

    @property
    def floors(self):
        return self.cpu / self.guesses / self.floor


def _floor_without(pid):
    """The arena stands still meanwhile, or its load would raise the floor."""
    os.kill(pid, signal.SIGSTOP)
    try:
        return measure_floor(rounds=300)
    finally:
        os.kill(pid, signal.SIGCONT)


def measure(games):
    """The whole command, start and records included, in turns with the floor."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as out:
        command = [*BULLRING, "arena", "best", "--games", str(games), "--seed", "1", "--json", "-o", folder]
        with subprocess.Popen(command, stdout=out) as arena:
            floors = []
            while not (ended := os.wait4(arena.pid, os.WNOHANG))[0]:
                floors.append(_floor_without(arena.pid))
                time.sleep(FLOOR_EVERY_SECONDS)
        _, status, usage = ended
        assert status == 0, f"The arena ended with {os.waitstatus_to_exitcode(status)}."
        out.seek(0)
        [row] = json.load(out)["players"]
    assert (row["games"], row["forfeits"], row["unsolved"]) == (games, 0, 0)
    guesses = sum(int(count) * solved for count, solved in row["histogram"].items())
    peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    run = Run(games, guesses, usage.ru_utime + usage.ru_stime, statistics.median(floors), peak_mib)
    print(
        f"{games:7} games: {run.cpu:6.1f} s of CPU, {run.cpu / guesses * 1e6:4.0f} µs a guess, "
        f"floor {run.floor * 1e6:4.1f} µs, {run.floors:4.1f} floors, {peak_mib:5.1f} MiB, "
        f"load {os.getloadavg()[0]:.1f}",
        flush=True,
    )
    return run


def main():
    few, many = measure(FEW), measure(MANY)
    checks = [
        ("floors for a guess", max(few.floors, many.floors), MOST_FLOORS),
        ("growth of the cost of a guess", many.floors / few.floors, MOST_TIME_GROWTH),
        ("growth of the peak memory", many.peak_mib / few.peak_mib, MOST_MEMORY_GROWTH),
    ]
    for name, found, most in checks:
        print(f"{name}: {found:.2f}, at most {most}: {'met' if found <= most else 'MISSED'}")
    return any(found > most for _, found, most in checks)


if __name__ == "__main__":
    sys.exit(main())
