"""Play over the wire: moves, rematches, series and duels."""

import pytest
from tests.server.peer import frame, kinds
from tests.server.venues import OTHER_SECRET, SECRET


async def test_a_refereed_match_is_played_to_its_end(ring):
    ann, bob = await ring.match()
    hint = {"type": "HINT", "maker": 0, "turn": 1, "code": "1234", "bulls": 1, "cows": 2}
    assert await bob.guess("1234") == await ann.news() == [hint]
    assert kinds(await bob.guess(SECRET)) == ["HINT", "VIEW"]
    assert await ann.outcome() == ("solved", 1)
    assert ann.match == bob.match and bob.board()["secret"] == SECRET


@pytest.mark.parametrize(
    ("seat", "kind", "fields", "code"),
    [
        (1, "GUESS", {"turn": 2, "code": "123"}, "bad-code"),
        (1, "GUESS", {"turn": 2, "code": "12\x1b4"}, "bad-code"),
        (1, "GUESS", {"turn": 1, "code": SECRET}, "out-of-turn"),
        (1, "GUESS", {"turn": 3, "code": SECRET}, "out-of-turn"),
        (1, "GUESS", {"turn": -1, "code": "1234"}, "out-of-turn"),
        (1, "SET_SECRET", {"code": SECRET}, "wrong-role"),
        (1, "REMATCH", {}, "out-of-turn"),
        (0, "GUESS", {"turn": 2, "code": SECRET}, "wrong-role"),
        (0, "SET_SECRET", {"code": OTHER_SECRET}, "out-of-turn"),
        (0, "SET_SECRET", {}, "wrong-custody"),
        (0, "HINT", {"turn": 1, "bulls": 0, "cows": 0}, "wrong-custody"),
        (0, "REVEAL", {"code": SECRET}, "wrong-custody"),
    ],
)
async def test_an_illegal_move_changes_nothing_and_nobody_else_hears_of_it(ring, seat, kind, fields, code):
    players = await ring.match()
    await players[1].guess("1234")
    await players[0].news()
    assert await players[seat].refused(kind, **fields) == code
    assert await players[1 - seat].news() == []
    assert (await ring.resume(players[1])).match == players[1].match


async def test_no_guess_is_taken_before_an_opponent_and_a_secret(ring):
    bob = await ring.join("Bob", role="breaker")
    assert await bob.refused("GUESS", turn=1, code="1234") == "out-of-turn"
    ann = await ring.join("Ann")
    assert await ann.refused("SET_SECRET", code="1123") == "bad-code"
    assert await bob.refused("GUESS", turn=1, code="1234") == "out-of-turn"


async def test_a_resent_move_counts_once_and_is_answered_with_the_view(ring):
    ann, bob = await ring.match()
    bob.write(frame("GUESS", turn=1, code="1234") * 2)
    assert kinds(await bob.news()) == ["HINT", "VIEW"]
    assert kinds(await ann.news()) == ["HINT"]
    assert kinds(await ann.ask("SET_SECRET", code=SECRET)) == ["VIEW"]
    assert len(ann.board()["turns"]) == 1


@pytest.mark.parametrize("seat", [0, 1])
async def test_either_seat_may_resign_and_that_is_final(ring, seat):
    players = await ring.match()
    await players[seat].do("RESIGN")
    await players[1 - seat].do("RESIGN")
    assert await players[1].refused("GUESS", turn=1, code=SECRET) == "match-over"
    assert await players[1].outcome() == ("resigned", 1 - seat)
    assert players[1].board()["secret"] == SECRET


async def test_the_maker_wins_when_the_guesses_run_out(ring):
    ann, bob = await ring.match(rules={"max_guesses": 2})
    await bob.guess("1234")
    assert await ann.outcome() is None
    await bob.guess("1234")
    assert await ann.outcome() == ("out-of-guesses", 0)


async def test_a_rematch_waits_for_both_and_swaps_the_roles(ring):
    ann, bob = await ring.match()
    await bob.guess(SECRET)
    await bob.do("REMATCH")
    assert await ann.players("ready") == [False, True] and await ann.outcome()
    await ann.do("REMATCH")
    assert await bob.players("role") == ["breaker", "maker"]
    assert await bob.outcome() is None and bob.board(1)["turns"] == []


async def test_asking_again_for_a_rematch_does_not_pester_the_opponent(ring):
    ann, bob = await ring.match()
    await bob.guess(SECRET)
    await bob.do("REMATCH")
    await ann.news()
    assert kinds(await bob.ask("REMATCH")) == ["VIEW"]
    assert await ann.news() == []


@pytest.mark.parametrize(("series", "roles"), [(0, ["maker", "breaker"]), (2, ["breaker", "maker"])])
async def test_a_kept_role_is_swapped_only_in_a_series(ring, series, roles):
    ann = await ring.join("Ann", role="maker", keep_role=True, terms={"series": series})
    bob = await ring.join("Bob")
    await ann.do("RESIGN")
    await ann.do("REMATCH")
    await bob.do("REMATCH")
    assert await ann.players("role") == roles


@pytest.mark.parametrize("room", [None, "den"])
async def test_a_role_that_a_series_swapped_comes_back_when_the_opponent_goes(ring, room):
    ann = await ring.join("Ann", role="maker", room=room, keep_role=True, terms={"series": 2})
    bob = await ring.join("Bob", role="breaker", room=room)
    for _ in range(2):
        await ann.do("RESIGN")
        await ann.do("REMATCH")
        await bob.do("REMATCH" if ann.view["series"]["played"] == 1 else "LEAVE")
    cy = await ring.join("Cy", role="breaker", room=room)
    assert await cy.players("role") == ["maker", "breaker"] and cy.match["names"] == ["Ann", "Cy"]


async def test_a_series_keeps_its_score_over_a_restart_and_then_starts_afresh(ring):
    ann, bob = await ring.match(series=2)
    await bob.guess("1234")
    await bob.guess(SECRET)
    await ann.do("REMATCH")
    await ring.restart()
    ann, bob = await ring.resume(ann), await ring.resume(bob)
    await bob.do("REMATCH")
    await bob.set_secret(SECRET)
    await ann.do("RESIGN")
    scores = [{"misses": 1, "guesses": 0}, {"misses": 0, "guesses": 2}]
    assert ann.view["series"] == {"played": 2, "scores": scores}
    await ann.do("REMATCH")
    await bob.do("REMATCH")
    assert bob.view["series"] == {"played": 0, "scores": [{"misses": 0, "guesses": 0}] * 2}


@pytest.mark.parametrize("custody", ["referee", "sealed", "in-head"])
async def test_a_duel_hides_a_guess_until_both_are_in(ring, custody):
    ann, bob = await ring.match("duel", custody=custody)
    watcher = await ring.watch()
    assert await ann.guess("5678") == [{"type": "GUESS", "maker": 1, "turn": 1, "code": "5678"}]
    assert await ann.refused("GUESS", turn=2, code="1234") == "out-of-turn"
    await watcher.news()
    await bob.news()
    late_watcher, resumed = await ring.watch(), await ring.resume(bob)
    for other in (bob, watcher, late_watcher, resumed):
        assert other.board(1)["guess"] == "" and b"\xa45678" not in other.heard
    await resumed.guess("1234")
    await watcher.news()
    assert b"\xa45678" in resumed.heard and b"\xa45678" in watcher.heard


@pytest.mark.parametrize(
    ("guesses", "winner"),
    [((OTHER_SECRET, "1234"), 0), (("1234", SECRET), 1), ((OTHER_SECRET, SECRET), None)],
)
async def test_a_duel_ends_only_with_its_round(ring, guesses, winner):
    ann, bob = await ring.match("duel")
    await ann.guess(guesses[0])
    assert await bob.outcome() is None
    await bob.guess(guesses[1])
    assert await ann.outcome() == ("solved", winner)
    assert [len(board["turns"]) for board in ann.match["boards"]] == [1, 1]


async def test_a_watcher_follows_from_any_point_and_cannot_play(ring):
    await ring.join("Cy", room="idle", role="duel")
    ann, bob = await ring.match()
    await bob.guess("1234")
    watcher = await ring.watch()
    assert (watcher.view["room"], watcher.seat) == ("den", None)
    assert await watcher.refused("RESIGN") == "unexpected"
    await bob.guess(SECRET)
    assert await watcher.outcome() == ("solved", 1) and watcher.match == bob.match
    await watcher.do("LEAVE")
    await ann.do("REMATCH")
    assert await watcher.news() == []
