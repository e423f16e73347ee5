"""How soon a person is served: the first prompt, a review, and a long history. Needs a pseudo-terminal."""

import compileall
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from statistics import median

from tests.cli import BULLRING, run

ROUNDS = 15
GAMES = 10_000
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

Empty().run()
"""


def seconds_until(words, command):
    ours, theirs = os.openpty()
    began, screen = time.perf_counter(), b""
    sized = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=sized) as process:
        os.close(theirs)
        while words not in screen:
            screen += os.read(ours, 65536)
        seconds = time.perf_counter() - began
        process.kill()
    os.close(ours)
    return seconds


def repeat_last_game(home):
    with closing(sqlite3.connect(f"{home}/history.sqlite3")) as database, database:
        _, _, *rest = database.execute("SELECT * FROM games").fetchone()
        rows = [(None, f"copy {number}", *rest) for number in range(GAMES - 1)]
        database.executemany(f"INSERT INTO games VALUES ({', '.join('?' * len(rows[0]))})", rows)


def main():
    for folder in ("protocol", "server", "client"):
        compileall.compile_dir(folder, quiet=1)  # As an install does.
    with tempfile.TemporaryDirectory() as home:
        os.environ["BULLRING_HOME"] = home
        run("play", "--vs", "human", typed="0196\n1234\n5678\n1590\n9016\n0916\n0196\n")
        repeat_last_game(home)
        work = {
            "an empty Textual app": (b"ready", [sys.executable, "-c", EMPTY_APP]),
            "play, to its first prompt": (b"Your turn", [*BULLRING, "play"]),
            "review of a six-guess game": (b"On average", [*BULLRING, "review"]),
            f"history of {GAMES:,} games": (b"on average", [*BULLRING, "history"]),
        }
        rounds = [[seconds_until(*item) for item in work.values()] for _ in range(ROUNDS)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print(f"From launch, median of {ROUNDS} rounds:")
    for name, seconds in zip(work, medians, strict=True):
        print(f"  {name:30} {seconds * 1000:5.0f} ms  {seconds / medians[0]:4.2f} x")


if __name__ == "__main__":
    main()
