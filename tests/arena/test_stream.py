import trio

from referee.arena import stream


async def test_a_wait_ends_although_its_first_moment_passed_before_it_began(monkeypatch):
    """As when the referee loses its core just then."""
    monkeypatch.setattr(stream, "_MOMENT", 1e-9)
    silent = stream.Stream("127.0.0.1:0")
    for _ in range(200):
        with trio.move_on_after(0.001) as patience:
            await silent.wait()
        assert patience.cancelled_caught
    silent.close()
