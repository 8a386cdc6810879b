import pytest

from referee.bots.run.sandbox import Sandbox
from referee.errors import Refused
from referee.sizes import MIB, read_size
from tests.arena.matches import play, sdk_bot
from tests.sandboxes import need_sandbox

HOGS = {
    "memory, kept after a slow answer": (
        "sys.hoard = b'x' * (210 << 20); time.sleep(0.06)",
        "limit of 200 MiB of memory",
    ),
    "memory at once": ("bytes(1 << 40)", "limit of 200 MiB of memory"),
    "memory of children": (
        "for _ in range(4):\n    if not os.fork(): hoard = b'x' * (80 << 20); time.sleep(60); "
        "os._exit(0)\ntime.sleep(60)",
        "limit of 200 MiB of memory",
    ),
    "forks": (
        "for _ in range(100):\n    os.posix_spawn('/bin/sleep', ['sleep', '60'], {})\n"
        "time.sleep(60)",
        "limit of 64 processes",
    ),
    "scratch": (
        "open(os.environ['TMPDIR'] + '/f', 'wb').write(bytes(30 << 20))",
        "limit of 8 MiB in its scratch folder",
    ),
    "scratch, deleted": (
        "import tempfile; file = tempfile.TemporaryFile(); file.write(bytes(12 << 20)); "
        "time.sleep(60)",
        "limit of 8 MiB in its scratch folder",
    ),
}


@pytest.mark.parametrize("sandbox", [Sandbox.BUBBLEWRAP, Sandbox.LANDLOCK])
@pytest.mark.parametrize("hog", HOGS)
async def test_a_bot_over_a_limit_forfeits_that_game_with_the_cause(tmp_path, sandbox, hog):
    need_sandbox(sandbox)
    deed, cause = HOGS[hog]
    match = await play(
        tmp_path, sdk_bot(deed), sandbox=sandbox, memory=200 * MIB, scratch=8 * MIB, move_time=30
    )
    ((culprit, fault, message),) = match.forfeits
    assert (culprit, fault, len(match.tables)) == ("bot@1", "memory", 2)
    assert cause in message


@pytest.mark.parametrize(
    ("text", "size"), [("512M", 512), ("2 GiB", 2048), ("1.5gb", 1536), ("1048576", 1)]
)
def test_sizes(text, size):
    assert read_size(text) == size * MIB


def test_a_size_that_is_none():
    with pytest.raises(Refused, match="512M"):
        read_size("lots")
