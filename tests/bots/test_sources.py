"""Bots as people really send them."""

import gzip
import stat
import subprocess
import tarfile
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
        ({"bot.toml": 'protocol = "line"'}, {}, 'protocol must be "lines" or "grpc"'),
        ({"bot.toml": "observes = true"}, {}, 'observes goes with protocol = "lines"'),
        ({"bot.toml": 'protocol = "lines"\ntables = 0'}, {}, "tables must be a number from 1"),
        ({"bot.toml": 'protocol = "lines"\nobserves = "no"'}, {}, "must be true or false"),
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


def test_a_note_beside_the_bots_folder_is_passed_over(tmp_path, take, clean):
    inside = {f"hand in/mine/{name}": text for name, text in FILES.items()}
    beside = {"hand in/notes.txt": "", "hand in/try.sh": "#!/bin/sh", "hand in/docs/a.md": ""}
    assert (
        take(zipped(tmp_path / "a.zip", inside | beside)).snapshot.digest == clean.snapshot.digest
    )
    with pytest.raises(Refused, match="several bots: 'mine', 'old'"):
        take(zipped(tmp_path / "a.zip", inside | {"hand in/old/bot.py": ""}))
    with pytest.raises(Refused, match=r"no bot\.py"):  # The folder alone would lose its packages.
        take(zipped(tmp_path / "a.zip", inside | {"hand in/requirements.txt": "numpy"}))


@pytest.mark.parametrize(
    ("files", "manifest"),
    [
        ({"Main.py": "", "brain.py": ""}, Manifest(script="Main.py")),
        ({"main.py": "", "bot.py": ""}, Manifest(script="bot.py")),
        ({"agent.py": "facedown.run(choose)", "train.py": ""}, Manifest(script="agent.py")),
        ({"bot": "#!/usr/bin/env python3\n", "data": ""}, Manifest(script="bot")),
        (
            {"a b.pl": "\ufeff#!/usr/bin/perl -w\r\n"},
            Manifest("/usr/bin/perl -w './a b.pl'", protocol="lines"),
        ),
        (
            {"bot.awk": "#!/usr/bin/env -S awk -f", "tune.py": ""},
            Manifest("awk -f ./bot.awk", protocol="lines"),
        ),
        (
            {"bot.py": "", "bot.toml": 'Protocol = "Lines"\ntables = 1'},
            Manifest(script="bot.py", protocol="lines", tables=1),
        ),
    ],
)
def test_the_file_to_start_is_found(tmp_path, take, files, manifest):
    assert read_manifest(take(zipped(tmp_path / "a.zip", files)).snapshot.folder) == manifest


def test_a_lone_script_needs_its_first_line(shell, take):
    assert take(shell.write("mine/bot.sh", "#!/bin/sh\n")).name == "mine"
    with pytest.raises(Refused, match="a script that begins with #!"):
        take(shell.write("mine/bot.sh", "echo 0\n"))


@pytest.mark.parametrize("target", [__file__, "/no/such/file"])
def test_a_link_does_not_tell_whether_a_file_of_the_machine_exists(tmp_path, take, target):
    with pytest.raises(Refused, match=r"link main\.py leads outside"):
        take(zipped(tmp_path / "a.zip", {"notes": ""}, {"main.py": target}))


def tarred(path, *members):
    """With a bot.py, and `members`, each given as the attributes of its header."""
    content = tarfile.TarInfo("bot.py").tobuf()
    for attributes in members:
        member = tarfile.TarInfo()
        for name, value in attributes.items():
            setattr(member, name, value)
        content += member.tobuf()
    path.write_bytes(gzip.compress(content + bytes(tarfile.RECORDSIZE)))
    return path


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.tar.gz", "w:gz"), ("a.TGZ", "w"), ("a.tar.xz", "w:xz"), ("a.tar.bz2", "w:bz2")],
)
def test_a_tar_file_is_the_same_bot_and_a_strangers(shell, take, clean, name, mode):
    shell.write("mon bot à moi/._bot.py", "junk")
    with tarfile.open(shell.folder / name, mode) as archive:
        archive.add(shell.folder / "mon bot à moi", "./wrap")
    bot = take(shell.folder / name)
    assert (bot.name, bot.snapshot.digest) == ("a", clean.snapshot.digest)
    assert bot.snapshot.is_strangers


def test_a_tar_files_hard_link_is_kept_and_its_pipe_is_not(tmp_path, take):
    link = {"name": "old/bot.py", "type": tarfile.LNKTYPE, "linkname": "bot.py"}
    path = tarred(tmp_path / "a.tgz", link, {"name": "pipe", "type": tarfile.FIFOTYPE})
    folder = take(path).snapshot.folder
    assert (folder / "old/bot.py").samefile(folder / "bot.py")
    assert not (folder / "pipe").exists()


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ([{"name": "../escape.py"}], "leads outside the bot"),
        ([{"name": "a", "type": tarfile.SYMTYPE, "linkname": "/etc"}], "link a leads outside"),
        ([{"name": "a", "type": tarfile.SYMTYPE, "linkname": ".."}, {"name": "a/b"}], "both as a"),
        ([{"name": ".git/pack", "size": 1 << 40}], "over 2 GiB"),
        ([{"name": "a", "type": tarfile.XHDTYPE, "size": 1 << 30}], "header of over 16 KiB"),
        ([{"name": "a", "size": 1 << 20}], "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tar_file_is_refused_with_its_cause(tmp_path, take, members, words):
    with pytest.raises(Refused, match=words):
        take(tarred(tmp_path / "a.tar.gz", *members))
