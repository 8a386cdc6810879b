import shutil
from pathlib import Path

import pytest

from tests.bots.running import SANDBOXES, built, output_of, snapshot_of
from tests.conftest import need

pytestmark = pytest.mark.parametrize("sandbox", SANDBOXES)


async def test_what_ordinary_programs_do_works(tmp_path, sandbox):
    source = Path(__file__).with_name("honest.py").read_text()
    program, _ = await built(snapshot_of(tmp_path, {"bot.py": source}), sandbox)
    assert (await output_of(program)).splitlines() == [
        "guess_a_type",
        "copy_into_scratch",
        "read_its_own_proc",
        "size_up_the_machine",
        "share_a_database",
        "lock_a_file",
        "use_multiprocessing",
        "join_a_native_thread",
    ]


async def test_a_build_can_use_git_and_set_modes_and_times(tmp_path, sandbox):
    need(shutil.which("git"), "git")
    script = """
        git init -q . && git add . && git -c user.name=a -c user.email=a@example.org commit -qm bot
        touch -d 2001-01-01 made && chmod 750 made && cp -p made ~/copy
        stat -c '%a %y' ~/copy
        head -n 1 /proc/self/status
    """
    files = {"bot.py": "", "bot.toml": f'build = """{script}"""'}
    _, output = await built(snapshot_of(tmp_path, files, is_strangers=True), sandbox)
    assert output.split()[:2] == ["750", "2001-01-01"]
    assert output.split()[-2:] == ["Name:", "head"]
