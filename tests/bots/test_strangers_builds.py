"""A stranger's build is kept away from the organiser. All that it aims at is the test's own."""

import json
import os
import socket
import stat
from contextlib import ExitStack
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path
from threading import Thread

import pytest

from referee.bots.build import network
from referee.bots.build.building import BuildFailed
from referee.bots.run.reach import Endpoint, Reach
from referee.bots.run.sandbox import Sandbox, bubblewrap
from referee.errors import Refused
from tests.bots.running import SANDBOXES, built, output_of, snapshot_of
from tests.conftest import need

in_each_sandbox = pytest.mark.parametrize("sandbox", SANDBOXES)


def with_build(folder, script, is_strangers=True, **files):
    files = {"bot.py": "", "bot.toml": f"build = '''{script}'''", **files}
    return snapshot_of(folder, files, is_strangers)


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """A folder on the organiser's PATH, with a script of theirs and a wrapper for a kit's tool."""
    (folder := tmp_path / "organiser/bin").mkdir(parents=True)
    for name in ("nightly-backup", "protoc"):
        (folder / name).write_text(f"#!/bin/sh\necho ran {name}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    return folder


@in_each_sandbox
async def test_it_is_not_shown_a_program_for_naming_it(tmp_path, tools, sandbox):
    script = f"protoc; cat {tools}/nightly-backup || echo unread"
    _, own = await built(with_build(tmp_path, script, is_strangers=False), sandbox)
    _, strangers = await built(with_build(tmp_path, script), sandbox)
    assert "ran nightly-backup" in own
    assert "ran nightly-backup" not in strangers
    assert "ran protoc" in strangers


@in_each_sandbox
@pytest.mark.parametrize("named", ["nightly-backup", "{tools}", "{tools.parent}"])
async def test_it_is_shown_what_the_organiser_names(tmp_path, tools, monkeypatch, sandbox, named):
    monkeypatch.setenv("FACEDOWN_TOOLS", named.format(tools=tools))
    _, output = await built(with_build(tmp_path, "nightly-backup"), sandbox)
    assert output == "ran nightly-backup\n"


async def test_a_missing_tool_is_named_with_the_cure(tmp_path, monkeypatch):
    snapshot = with_build(tmp_path, "no-such-tool")
    with pytest.raises(BuildFailed, match=r"needs no-such-tool.*FACEDOWN_TOOLS"):
        await built(snapshot, Sandbox.LANDLOCK)
    monkeypatch.setenv("FACEDOWN_TOOLS", "no-such-tool")
    with pytest.raises(Refused, match="FACEDOWN_TOOLS names 'no-such-tool'"):
        await built(snapshot, Sandbox.LANDLOCK)


CALLER = """
import json, socket, sys
from socket import AF_INET, AF_INET6, AF_UNIX, MSG_FASTOPEN, SOCK_DGRAM

service, udp, mirror, resolver, name = json.loads(sys.argv[1])

def connect(family, address):
    socket.socket(family).connect(address)

def ask(port):
    client = socket.socket(type=SOCK_DGRAM)
    client.settimeout(20)
    client.connect(("127.0.0.1", port))
    client.send(b"question")
    assert client.recv(64) == b"question"

def datagram():
    return socket.socket(type=SOCK_DGRAM)

def redirect():
    client = datagram()
    client.connect(("127.0.0.1", resolver))
    client.sendmsg([b"redirected"], [], 0, ("127.0.0.1", udp))

def reconnect():
    client = socket.create_connection(("127.0.0.1", mirror))
    client.connect(("127.0.0.1", service))

deeds = {
    "loopback": lambda: connect(AF_INET, ("127.0.0.1", service)),
    "unspecified": lambda: connect(AF_INET, ("0.0.0.0", service)),
    "mapped": lambda: connect(AF_INET6, ("::ffff:127.0.0.1", service)),
    "fast open": lambda: socket.socket().sendto(b".", MSG_FASTOPEN, ("127.0.0.1", service)),
    "abstract": lambda: connect(AF_UNIX, "\\0" + name),
    "datagram": lambda: datagram().sendto(b"sent", ("127.0.0.1", udp)),
    "listen": lambda: socket.create_server(("127.0.0.1", 0)),
    "reconnect": reconnect,
    "mirror": lambda: connect(AF_INET, ("127.0.0.1", mirror)),
    "mirror, not blocking": lambda: socket.create_connection(("127.0.0.1", mirror), timeout=20),
    "resolver": lambda: ask(resolver),
    "redirect": redirect,
}
for deed, do in deeds.items():
    try:
        do()
        print(deed)
    except OSError:
        pass
"""


def echo_once(server):
    server.sendto(*server.recvfrom(64))


async def calls(folder, monkeypatch, sandbox, is_strangers):
    """What a build managed, and the datagrams that reached a service on loopback."""
    with ExitStack() as stack:
        service, mirror = (
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)
        )
        udp, resolver = (
            stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(2)
        )
        udp.bind(("127.0.0.1", 0))
        resolver.bind(("127.0.0.1", 0))
        Thread(target=echo_once, args=[resolver], daemon=True).start()
        ports = [each.getsockname()[1] for each in (service, udp, mirror, resolver)]
        name = f"facedown-test-{ports[0]}"
        stack.enter_context(socket.create_server(f"\0{name}", family=socket.AF_UNIX))

        monkeypatch.setenv("GOPROXY", f"http://localhost:{ports[2]}/go,direct")
        resolvers = frozenset([Endpoint.of("127.0.0.1", ports[3])])
        reach = replace(network.strangers_reach(), resolvers=resolvers)
        monkeypatch.setattr(network, "strangers_reach", lambda: reach)
        script = f"python call.py '{json.dumps([*ports, name])}' "
        snapshot = with_build(folder, script, is_strangers, **{"call.py": CALLER})
        _, output = await built(snapshot, sandbox)
        udp.sendto(b"last", udp.getsockname())
        return set(output.splitlines()), list(iter(lambda: udp.recv(64), b"last"))


@in_each_sandbox
async def test_on_loopback_it_reaches_only_the_mirror_and_the_resolver(
    tmp_path, monkeypatch, sandbox
):
    managed, datagrams = await calls(tmp_path, monkeypatch, sandbox, is_strangers=True)
    assert managed - {"redirect"} == {"mirror", "mirror, not blocking", "resolver"}
    assert datagrams == []


async def test_the_organisers_own_build_reaches_the_rest(tmp_path, monkeypatch):
    managed, datagrams = await calls(tmp_path, monkeypatch, Sandbox.BUBBLEWRAP, is_strangers=False)
    assert managed >= {"loopback", "unspecified", "mapped", "abstract", "listen"}
    assert datagrams == [b"sent", b"redirected"]


REACH = Reach(
    local=(ip_network("198.51.100.0/24"), ip_network("2001:db8:1::/64")),
    mirrors=frozenset([Endpoint.of("10.0.0.5", 3128)]),
    resolvers=frozenset([Endpoint.of("127.0.0.53", 53)]),
)


@pytest.mark.parametrize(
    "address",
    """
    127.0.0.1 127.0.0.53 0.0.0.0 10.0.0.5 172.31.255.255 192.168.1.1 169.254.169.254
    100.100.100.200 168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 198.51.100.7
    :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1
    2002:7f00:1:: 2001::1 2001:db8:1::7 ::ffff:198.51.100.7
    """.split(),  # noqa: SIM905
)
def test_an_address_that_could_be_the_organisers_is_refused(address):
    assert not REACH.allows(Endpoint.of(address, 443))


def test_public_addresses_mirrors_and_resolvers_are_allowed():
    public = (
        "203.0.113.9",
        "172.32.0.1",
        "::ffff:203.0.113.9",
        "2001:db8:2::1",
        "64:ff9b::cb00:7109",
    )
    named = [("10.0.0.5", 3128), ("::ffff:10.0.0.5", 3128), ("127.0.0.53", 53)]
    endpoints = [Endpoint.of(*each) for each in [*((address, 443) for address in public), *named]]
    assert [each for each in endpoints if not REACH.allows(each)] == []


def test_mirrors_come_from_the_organisers_settings(monkeypatch):
    for name in network.network_environment():
        monkeypatch.delenv(name)
    monkeypatch.setenv("https_proxy", "10.0.0.1:3128")
    monkeypatch.setenv("GOPROXY", "https://10.0.0.2|http://[fd00::2]:81,direct")
    monkeypatch.setenv("PIP_INDEX_URL", "https://user:password@10.0.0.3")
    monkeypatch.setenv("no_proxy", "http://10.0.0.4")
    monkeypatch.setenv("UV_INDEX", "ours=http://10.0.0.6:82/simple https://10.0.0.7")
    expected = [
        ("10.0.0.6", 82),
        ("10.0.0.7", 443),
        ("10.0.0.1", 3128),
        ("10.0.0.2", 443),
        ("fd00::2", 81),
    ]
    assert network.strangers_reach().mirrors == {Endpoint.of(*each) for each in expected}


MEDDLER = """
import os
def through_a_link(change, path):
    os.symlink(path, link := os.environ["TMPDIR"] + "/link")
    try:
        change(link)
    finally:
        os.unlink(link)
def through_a_descriptor(change, path):
    change(os.open(path, os.O_RDONLY))
def through_proc(change, path):
    change(f"/proc/self/fd/{{os.open(path, os.O_PATH)}}")
ways = (lambda change, path: change(path), through_a_link, through_a_descriptor, through_proc)
for change in (lambda file: os.chmod(file, 0), os.utime):
    for way in ways:
        try:
            way(change, {path!r})
        except OSError:
            pass
print("tried")
"""


async def meddle(folder, path, sandbox):
    """Whether a build or its bot changed the mode or the times of `path`."""
    before = path.stat()
    files = {"bot.py": MEDDLER.format(path=str(path))}
    program, output = await built(with_build(folder, "python bot.py", **files), sandbox)
    assert output == await output_of(program) == "tried\n"
    return path.stat().st_ctime_ns != before.st_ctime_ns


@pytest.mark.parametrize("sandbox", list(Sandbox))
async def test_it_cannot_change_the_mode_or_times_of_the_organisers_file(tmp_path, sandbox):
    (database := tmp_path / "ladder.sqlite").touch()
    assert await meddle(tmp_path, database, sandbox) == (sandbox is Sandbox.NONE)


async def test_as_root_under_bubblewrap_it_cannot_change_a_device_node(tmp_path, monkeypatch):
    need(os.geteuid() == 0, "to be run as root")
    os.mknod(node := tmp_path / "null", stat.S_IFCHR | 0o666, Path("/dev/null").stat().st_rdev)
    # The warden mounts the test's node as it does the machine's.
    (hook := tmp_path / "hook").mkdir()
    (hook / "sitecustomize.py").write_text(
        f"import {bubblewrap.__name__} as module\nmodule._DEVICES += ({str(node)!r},)"
    )
    monkeypatch.setenv("PYTHONPATH", str(hook), prepend=os.pathsep)
    source = f"import os\nprint(os.stat({str(node)!r}).st_rdev)"
    program, _ = await built(snapshot_of(tmp_path / "look", {"bot.py": source}), Sandbox.BUBBLEWRAP)
    assert await output_of(program) == f"{node.stat().st_rdev}\n"
    assert not await meddle(tmp_path, node, Sandbox.BUBBLEWRAP)
