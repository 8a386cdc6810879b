import pytest
import trio

from referee.arena import stream


@pytest.mark.parametrize("moment", [1e-9, 3600])
async def test_a_wait_ends_at_its_deadline_however_long_it_may_block(monkeypatch, moment):
    """The shortest moment is over before it begins, as when the referee loses its core."""
    monkeypatch.setattr(stream, "_MOMENT", moment)
    silent = stream.Stream("127.0.0.1:0")
    for _ in range(200):
        with trio.move_on_after(0.001) as patience:
            await silent.wait()
        assert patience.cancelled_caught
    silent.close()
