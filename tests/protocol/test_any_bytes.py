"""The fuzzer's checks, on a few seeded inputs."""

from random import Random

import pytest
from tests.fuzz.targets import CONVERSATIONS, altered_conversation, check

from bullring_protocol.frames import encode


def test_a_conversation_with_no_changes_is_the_honest_one():
    for number, messages in enumerate(CONVERSATIONS):
        assert altered_conversation(bytes([number])) == b"".join(map(encode, messages))


@pytest.mark.parametrize("seed", range(3))
def test_altered_messages_are_read_or_refused_and_nothing_else(seed):
    random = Random(seed)
    for _ in range(300):
        check(bytes([2 + 3 * random.randrange(6)]) + random.randbytes(random.choice([4, 7, 13])))
        stream = bytearray(b"".join(map(encode, random.choice(CONVERSATIONS))))
        stream[random.randrange(len(stream))] = random.randrange(256)
        check(b"\0" + stream)
