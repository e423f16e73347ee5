from tests.cli import run

from bullring_rules.hints import score
from bullring_rules.rules import Rules


def test_it_prints_true_hints_until_the_secret_and_a_seed_repeats_them():
    first, again = (run("selfplay", "--secret", "0 3 1 5", "--seed", 7).stdout for _ in range(2))
    *turns, closing = first.splitlines()
    assert first == again
    assert all(turn.startswith(f"{turn[:4]}: {Rules().say(score('0315', turn[:4]))}") for turn in turns)
    assert closing == f"Solved in {len(turns)} rounds! The secret code was 0315."


def test_it_stops_when_the_guesses_run_out():
    done = run("selfplay", "--strategy", "ten-probes", "--secret", "4850", "--max-guesses", 2)
    assert done.stdout.splitlines()[-1] == "Out of guesses after 2 rounds. The secret code was 4850."


def test_an_illegal_secret_is_a_wrong_call():
    done = run("selfplay", "--secret", "1233")
    assert done.returncode == 2
    assert "the digits of the secret must all differ" in done.stderr
