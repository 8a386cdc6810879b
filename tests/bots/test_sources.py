"""Bots as people really send them."""

import stat
import subprocess
import zipfile

import pytest

from referee.bots.source import snapshot
from referee.bots.source.fetching import fetch
from referee.bots.source.manifest import Manifest, read_manifest
from referee.errors import Refused

FILES = {"bot.py": "import hélper\n", "hélper.py": "", "data/weights.bin": "123"}


def zipped(path, files, links={}):  # noqa: B006
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
        for name, target in links.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = stat.S_IFLNK << 16
            archive.writestr(entry, target)
    return path


@pytest.fixture
def take(tmp_path_factory):
    return lambda source: fetch(str(source), tmp_path_factory.mktemp("staging"))


@pytest.fixture
def clean(shell, take):
    for name, text in FILES.items():
        shell.write(f"mon bot à moi/{name}", text)
    return take(shell.folder / "mon bot à moi")


def test_a_folder_gives_its_name(clean):
    assert clean.name == "mon-bot-à-moi"


@pytest.mark.parametrize(
    "junk",
    [
        ".git/HEAD",
        ".DS_Store",
        "data/.DS_Store",
        "__pycache__/a.pyc",
        "env/pyvenv.cfg",
        "runs/ladder.sqlite",
        "target/a",
        "build/a",
        "node_modules/a",
    ],
)
def test_junk_is_no_part_of_a_snapshot(shell, take, clean, junk):
    shell.write(f"mon bot à moi/{junk}", "junk")
    assert take(shell.folder / "mon bot à moi").snapshot.digest == clean.snapshot.digest


def test_a_zip_from_a_mac_or_from_windows_is_the_same_bot(tmp_path, take, clean):
    from_mac = {f"wrap/{name}": text for name, text in FILES.items()} | {
        "__MACOSX/wrap/._bot.py": "",
        ".DS_Store": "",
        "wrap/": "",
    }
    from_windows = {name.replace("/", "\\"): text for name, text in FILES.items()}
    for files in (from_mac, from_windows):
        assert take(zipped(tmp_path / "Bot.ZIP", files)).snapshot.digest == clean.snapshot.digest


def test_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, take, clean):
    for stand_in, encoded in (("hXXlper", "hélper".encode()), ("hXlper", "hélper".encode("cp437"))):
        path = zipped(
            tmp_path / "bot.zip",
            {name.replace("hélper", stand_in): text for name, text in FILES.items()},
        )
        path.write_bytes(path.read_bytes().replace(stand_in.encode(), encoded))
        assert take(path).snapshot.digest == clean.snapshot.digest


def test_a_git_url_is_the_same_bot(shell, take, clean):
    git = (
        "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm "
        "bot && git clone -q --bare . ../theirs.git"
    )
    subprocess.run(git, shell=True, cwd=shell.folder / "mon bot à moi", check=True)
    cloned = take((shell.folder / "theirs.git").as_uri())
    assert (cloned.name, cloned.snapshot.digest) == ("theirs", clean.snapshot.digest)


def test_a_manifest_and_a_script_saved_on_windows(tmp_path, take):
    files = {
        "Bot.TOML": '\ufeffRun = "./run.sh"\r\nname = "Win"\r\n',
        "run.sh": "\ufeff#!/bin/sh\r\necho ok\r\n",
    }
    bot = take(zipped(tmp_path / "a.zip", files))
    assert read_manifest(bot.snapshot.folder) == Manifest(run="./run.sh", name="Win")
    assert subprocess.check_output(bot.snapshot.folder / "run.sh") == b"ok\n"


def test_a_link_inside_the_bot_is_kept(tmp_path, take):
    bot = take(zipped(tmp_path / "a.zip", FILES, links={"weights": "data/weights.bin"}))
    assert (bot.snapshot.folder / "weights").read_text() == "123"


@pytest.mark.parametrize(
    ("files", "links", "words"),
    [
        ({"../escape.py": ""}, {}, "leads outside the bot"),
        ({"/tmp/escape.py": ""}, {}, "leads outside the bot"),
        ({"C:\\escape.py": ""}, {}, "leads outside the bot"),
        ({}, {"up": "../.."}, "link up leads outside the bot"),
        ({"up/escape.py": ""}, {"up": "../.."}, "both as a folder and as a file or link"),
        ({}, {"bot.toml": __file__}, "link bot.toml leads outside the bot"),
        ({}, {"nowhere": ""}, "cannot be read: No such file or directory (nowhere)"),
        ({"я" * 130: ""}, {}, "cannot be read: File name too long (яяя"),
        ({"bot.toml": 'runn = "x"'}, {}, "unknown key, 'runn'. Did you mean run?"),
        ({"bot.toml": "run = ./x"}, {}, "not valid TOML"),
        ({"bot.toml": "run = 3"}, {}, "must be text"),
        ({"bot.toml": 'name = "!!"'}, {}, "name needs"),
        ({str(number): "" for number in range(snapshot.MOST_FILES)}, {}, "over 20,000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_with_its_cause(tmp_path, take, files, links, words):
    with pytest.raises(Refused) as refusal:
        take(zipped(tmp_path / "a.zip", FILES | files, links))
    assert words in str(refusal.value)
    assert all("content" in path.parts for path in tmp_path.parent.rglob("escape.py"))


def test_a_bot_over_the_size_limit_is_refused_without_being_read(shell, take):
    with shell.write("big/weights", "").open("w") as sparse:
        sparse.truncate(snapshot.MOST_BYTES + 1)
    with pytest.raises(Refused, match="over 2 GiB"):
        take(shell.write("big/bot.py", "").parent)


def test_a_file_that_is_no_zip(shell, take):
    with pytest.raises(Refused, match="cannot be read"):
        take(shell.write("a.zip", "not a zip"))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_is_damaged_anywhere_is_taken_or_refused(tmp_path, method):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", method) as archive:
        archive.writestr("bot.py", "import facedown\n" * 9)
    whole, refusals = path.read_bytes(), 0
    for at, byte in enumerate(whole):
        path.write_bytes(whole[:at] + bytes([byte ^ 0x55]) + whole[at + 1 :])
        try:
            fetch(str(path), tmp_path)
        except Refused:
            refusals += 1
    assert refusals > len(whole) / 2


def test_a_single_file_that_imports_its_sibling_is_told_to_pass_the_folder(shell, take, clean):
    with pytest.raises(Refused, match=r"imports hélper .* Pass the folder"):
        take(shell.folder / "mon bot à moi" / "bot.py")
