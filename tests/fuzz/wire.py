"""Fuzzes both readers and the client's audit: `python -m tests.fuzz.wire [SECONDS]`. Needs atheris.

An input that fails is written to `crash-<hash>`. Add its bytes to tests/protocol/test_any_bytes.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bullring_protocol", "bullring_rules", "bullring_client"]):
    from tests.fuzz.targets import CONVERSATIONS, check

    from bullring_protocol.frames import encode


def main():
    seconds = int(sys.argv[1]) if sys.argv[1:] else 600
    with tempfile.TemporaryDirectory() as corpus:
        for number, messages in enumerate(CONVERSATIONS):
            frames = [encode(message) for message in messages]
            seeds = [b"\0" + b"".join(frames), b"\1" + frames[-1][4:], bytes([2, number, 0, 9, 0])]
            for kind, seed in enumerate(seeds):
                Path(corpus, f"{number}-{kind}").write_bytes(seed)
        limits = [f"-max_total_time={seconds}", "-max_len=4200", "-timeout=20", "-print_final_stats=1"]
        atheris.Setup([sys.argv[0], corpus, *limits], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
