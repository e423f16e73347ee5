"""Time: the clock on a move, the grace for an empty seat, and the hours that count against nobody."""

from tests.server.peer import NONCE, kinds
from tests.server.venues import SECRET


async def test_each_move_gets_the_whole_clock_and_a_late_one_loses(ring):
    ann, bob = await ring.pair(clock=10)
    assert await bob.players("clock") == [10, None]
    ring.wait(9)
    await ann.set_secret(SECRET)
    ring.wait(9)
    await bob.guess("1234")
    assert await ann.players("clock") == [None, 10]
    ring.wait(9)
    assert await ann.outcome() is None
    ring.wait(1)
    assert await ann.outcome() == ("timeout", 0)
    assert await ann.players("clock") == [None, None]


async def test_neither_a_refused_move_nor_a_resent_one_nor_resuming_winds_the_clock(ring):
    _, bob = await ring.match(clock=10)
    await bob.guess("1234")
    ring.wait(6)
    await bob.refused("GUESS", turn=2, code="12")
    await bob.do("GUESS", turn=1, code="1234")
    assert await (await ring.resume(bob)).players("clock") == [None, 4]


async def test_in_a_duel_the_opponents_guess_does_not_wind_the_clock(ring):
    ann, _ = await ring.match("duel", clock=10)
    ring.wait(6)
    await ann.guess("1234")
    ring.wait(4)
    assert await ann.outcome() == ("timeout", 0)


async def test_a_duel_in_which_both_are_late_is_a_draw(ring):
    ann, _ = await ring.match("duel", clock=10)
    ring.wait(10)
    assert await ann.outcome() == ("timeout", None)


async def test_a_rematch_is_timed_too(ring):
    ann, bob = await ring.match(clock=10)
    await bob.guess(SECRET)
    ring.wait(60)
    await ann.do("REMATCH")
    await bob.do("REMATCH")
    ring.wait(10)
    assert await ann.outcome() == ("timeout", 0)


async def test_the_clock_stops_while_the_server_is_down(ring):
    _, bob = await ring.match(clock=10)
    ring.wait(6)
    await ring.restart(down=3600)
    bob = await ring.resume(bob)
    assert await bob.players("clock") == [None, 4]
    ring.wait(4)
    assert await bob.outcome() == ("timeout", 0)


async def test_the_clock_stops_while_the_machine_sleeps(ring):
    ann, bob = await ring.match(clock=10)
    await ann.drop()
    ring.now += 3600
    ring.server.tick()
    assert await bob.outcome() is None


async def test_an_empty_seat_is_shown_and_kept_for_the_grace(ring):
    ann, bob = await ring.match()
    await bob.drop()
    assert await ann.players("away") == [None, 300]
    ring.wait(299)
    await ring.resume(bob)
    ring.wait(600)
    assert await ann.players("away") == [None, None] and await ann.outcome() is None


async def test_a_seat_empty_past_the_grace_is_abandoned_and_its_holder_can_learn_so(ring):
    ann, bob = await ring.match()
    await bob.drop()
    ring.wait(300)
    assert await ann.outcome() == ("abandoned", 0) and await ann.players("name") == ["Ann", None]
    await ring.restart()
    late = await ring.greet()
    view, error = await late.ask("RESUME", token=bob.token)
    assert view["match"] == ann.match and (error["code"], error["re"]) == ("seat-gone", "RESUME")


async def test_a_sealed_secret_is_still_owed_to_a_breaker_who_abandoned(ring):
    ann, bob = await ring.match(custody="sealed")
    await bob.drop()
    ring.wait(300)
    assert await ann.outcome() is None
    await ann.do("REVEAL", code=SECRET, nonce=NONCE)
    assert await ann.outcome() == ("abandoned", 0)


async def test_a_restart_gives_each_seat_its_whole_grace(ring):
    ann, bob = await ring.match()
    await bob.drop()
    ring.wait(200)
    await ring.restart(down=3600)
    assert await (await ring.resume(ann)).players("away") == [None, 300]


async def test_a_match_that_both_abandon_is_a_draw_and_its_room_closes(ring):
    ann, _ = await ring.match()
    await ring.restart()
    ring.wait(300)
    assert await ring.rooms() == []
    late = await ring.greet()
    assert kinds(await late.ask("RESUME", token=ann.token)) == ["VIEW", "ERROR"]
    assert await late.outcome() == ("abandoned", None)


async def test_a_waiter_who_never_comes_back_frees_the_room(ring):
    await (await ring.join(room="den")).drop()
    ring.wait(300)
    assert await ring.rooms() == []
