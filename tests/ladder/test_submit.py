import pytest

from referee.ladder import roster
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from tests.arena.matches import FIRST_MOVE
from tests.conftest import Shell

QUICK = ("--workers", 1, "--rule", "max_hands=1", "--games", 2)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("contest"))
    shell.write("ann/mybot.py", FIRST_MOVE)
    shell.run("ladder", "ann/mybot.py", *QUICK)
    return shell


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({"a/bot.toml": 'run = "nonesuch-lang main"'}, 1, "needs nonesuch-lang"),
        ({"b/bot.toml": 'build = "cd . && nonesuch-cc x"\nrun = "./x"'}, 1, "needs nonesuch-cc"),
        (
            {"c/bot.toml": 'build = "python -m py_compile x.py"\nrun = "./x"', "c/x.py": "def ("},
            1,
            "SyntaxError",
        ),
        ({"d/bot.py": "import facedown\nfacedown.run(lambda view: None)"}, 1, "must return one of"),
        ({"e/bot.py": "import missing"}, 1, "pass the bot's folder"),
        ({"f/bot.py": ""}, 1, "end it with facedown.run"),
        ({"beginner/bot.py": FIRST_MOVE}, 2, "belongs to a bundled bot"),
        ({"bob/MyBot/bot.py": FIRST_MOVE}, 2, "ann/mybot.py. Choose another with NAME="),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_submission_says_why_and_changes_nothing(contest, files, status, words):
    before = contents(contest.folder / "ladder")
    folder = [contest.write(name, text).parent for name, text in files.items()][0]  # noqa: RUF015
    result = contest.run("submit", folder, status=status)
    assert words in result.stdout + result.stderr
    assert contents(contest.folder / "ladder") == before


def test_a_name_can_be_chosen_or_taken_over(shell):
    shell.write("ann/mybot.py", FIRST_MOVE)
    shell.write("bob/mybot.py", f"{FIRST_MOVE}\n")
    assert "would both be called mybot" in shell.refusal("ladder", "ann/mybot.py", "bob/mybot.py")
    shell.run("ladder", "ann/mybot.py", "bob=bob/mybot.py", *QUICK)
    bots = shell.json("ladder", "mybot=bob/mybot.py")["bots"]
    assert {(bot["name"], bot["version"]) for bot in bots} == {("mybot", 2), ("bob", 1)}
    assert "belongs to" in shell.refusal("ladder", "ann/mybot.py")


def test_a_bot_keeps_its_name_when_it_moves_with_its_ladder(shell):
    shell.write("old/mybot.py", FIRST_MOVE)
    Shell(shell.folder / "old").run("ladder", "mybot.py", *QUICK)
    assert (
        Shell((shell.folder / "old").rename(shell.folder / "new")).json("ladder", "mybot.py")[
            "games"
        ]
        == 2
    )


def test_forty_folders_with_a_bot_py_are_forty_bots(shell):
    scripts = [shell.write(f"student {number}/bot.py", FIRST_MOVE) for number in range(40)]
    with open_staging(shell.folder / "ladder", RequestedSettings()) as staging:
        paths = [str(path if n % 2 else path.parent) for n, path in enumerate(scripts)]
        roster.save(staging.ladder(), staging.candidates(paths), enter=True)
    assert {bot["name"] for bot in shell.json("standings")["bots"]} == {
        f"student-{number}" for number in range(40)
    }


def test_a_bot_with_siblings_and_weights_is_built_once_checked_and_entered(shell):
    shell.write(
        "mon bot/bot.py", "import facedown\nfrom strategy import choose\nfacedown.run(choose)"
    )
    shell.write(
        "mon bot/strategy.py",
        "PICK = int(open('weights.txt').read())\ndef choose(view): return view.legal_moves[PICK]",
    )
    shell.write("mon bot/bot.toml", 'build = "echo 0 > weights.txt"')
    first = shell.run("submit", "mon bot", "--rule", "max_hands=1")
    assert ("Building" in first.stderr, "mon-bot@1 is entered" in first.stdout) == (True, True)
    assert "Building" not in shell.run("ladder", "mon bot", *QUICK).stderr
    assert [game["forfeit"] for game in shell.games()] == [None, None]


NEEDS_NUMPY = "import numpy\nprint(numpy.__version__)\n" + FIRST_MOVE


@pytest.mark.tools
@pytest.mark.parametrize(
    "files",
    [
        {
            "bot.py": '# /// script\r\n# dependencies = ["numpy==2.2.6", "facedown"]\r\n# ///\r\n'
            + NEEDS_NUMPY
        },
        {"bot.py": NEEDS_NUMPY, "requirements.txt": "\ufeffnumpy==2.2.6\r\n"},
        {
            "bot.py": NEEDS_NUMPY,
            "pyproject.toml": '[project]\nname = "mybot"\nversion = "1"\n'
            'dependencies = ["numpy==2.2.6"]',
        },
    ],
    ids=["script", "requirements", "pyproject"],
)
def test_a_bot_gets_numpy_in_a_version_of_its_own(shell, files):
    for name, text in files.items():
        shell.write(f"mybot/{name}", text)
    assert shell.json("ladder", "mybot", *QUICK)["games"] == 2
    assert set(shell.run("logs", "mybot").stdout.split()) == {"2.2.6"}
