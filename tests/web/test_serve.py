"""The server's life: kills, deadlines, TLS, and other commands beside it."""

import socket
import ssl
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import trustme

from referee.ladder.store.uploads import waiting_uploads
from tests.web.contest import OTHER, PLAIN, QUICK, bearer, serving, until


def kill(contest):
    """Kill it as `kill -9` does, and see that none of its processes stays."""
    family = psutil.Process(contest.process.pid).children(recursive=True)
    contest.process.kill()
    contest.process.wait()
    until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_kill_loses_no_acknowledged_upload_and_no_game(shell, tmp_path_factory):
    scratch = shell.environment["TMPDIR"] = str(tmp_path_factory.mktemp("t"))
    with serving(shell, *QUICK, "--games", 10**6) as contest:
        ada, bob = contest.invite("Ada"), contest.invite("Bob")
        assert contest.upload(ada, "adas.py", PLAIN)[-1]["bot"] == "adas@1"
        contest.played("adas")
        shown = contest.get("standings.json").json()["games"]
        with contest.start_upload(ada, "Content-Length: 1000") as half_sent:
            half_sent.sendall(b"PK")
            sent = [contest.send(bob, "bobs.py", text).json()["id"] for text in (OTHER, PLAIN)]
            kill(contest)
        assert not list(Path(scratch).glob("facedown-bots-*"))
        with contest.ladder() as ladder:
            assert {upload.entrant for upload in waiting_uploads(ladder.db)} == {"Bob"}
            stored = ladder.db.value("SELECT 2 * count(*) FROM records")
    assert stored >= shown
    assert "has not been checked" in shell.refusal("final", "final")

    # The deadline has passed since, and the uploads arrived before it.
    with serving(shell, "--workers", 1, "--closes", "2001-01-01 00:00", port=contest.port) as again:
        assert [again.follow(bob, id)[-1]["bot"] for id in sent] == ["bobs@1", "bobs@2"]
        until(lambda: again.standings().get("bobs", {}).get("version") == 2)
        again.played("bobs")
        assert again.get("standings.json").json()["games"] > stored
        assert again.get("logs/adas@1.json", ada).status_code == 200
        assert again.get("logs/adas@1.json", contest.organiser).status_code == 401


def test_an_upload_outlasts_the_failure_of_its_check(shell):
    def has_verdict():
        for process in set(contest.site.children()) - helpers:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        return contest.get("enter.json", ada).json()["uploads"][0]["is_checked"]

    stall = "import time\ntime.sleep(1)\n"  # No check can end between two kills.
    with serving(shell, *QUICK) as contest:
        ada, helpers = contest.invite("Ada"), set(contest.site.children())
        upload = contest.send(ada, "adas.py", stall + PLAIN).json()["id"]
        until(has_verdict)
        assert "It is kept" in contest.follow(ada, upload)[-1]["text"]
    assert "has not been checked" in shell.refusal("final", "final")
    shell.run("invite", "Ada", "--revoke")
    assert "needs bots from 2 entrants" in shell.refusal("final", "final")
    with serving(shell, "--workers", 1, "--closes", "2001-01-01 00:00") as again:
        assert again.follow(again.organiser, upload)[-1]["bot"] == "adas@1"


def test_running_out_of_descriptors_delays_an_upload_and_ends_nothing(shell):
    with serving(shell, *QUICK) as contest:
        ada, site = contest.invite("Ada"), contest.site
        limits, helpers = site.rlimit(psutil.RLIMIT_NOFILE), len(site.children())
        upload = contest.send(ada, "adas.py", PLAIN).json()["id"]
        until(lambda: len(site.children()) > helpers)
        site.rlimit(psutil.RLIMIT_NOFILE, (3, limits[1]))
        until(lambda: len(site.children()) == helpers)
        time.sleep(0.5)
        site.rlimit(psutil.RLIMIT_NOFILE, limits)
        assert contest.follow(ada, upload)[-1]["bot"] == "adas@1"


def test_other_commands_work_beside_it(shell):
    with serving(shell, *QUICK) as contest:
        shell.run("submit", shell.write("local.py", PLAIN))
        contest.played("local", 8)
        shell.run("remove", "local")
        until(lambda: "local" not in contest.standings())
        assert "no longer playing" in contest.get("bots/local.html").text
        assert str(shell.folder) not in contest.get("bots/local.json").text
        assert "already being played" in shell.refusal("serve", "--port", 0)
    assert shell.json("verify")["ok"]


def test_a_deadline_is_remembered_until_it_is_lifted(shell):
    def answer(*arguments):
        with serving(shell, *QUICK, *arguments) as contest:
            return contest.send(contest.organiser, "a.zip", b"")

    late = answer("--closes", "2001-02-03T06:05+02:00")
    assert (late.status_code, late.json()["error"]) == (
        403,
        "Uploads closed at 2001-02-03 04:05 UTC.",
    )
    assert answer().status_code == 403
    assert answer("--closes", "never").status_code == 202


def test_no_sandbox_means_no_uploads(shell):
    shell.environment["FACEDOWN_SANDBOX"] = "none"
    with serving(shell, *QUICK, "--trust") as contest:
        answer = contest.send(contest.organiser, "a.py", PLAIN)
    assert answer.status_code == 403
    assert "no sandbox" in answer.json()["error"]


def test_tls(shell):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(shell.folder / "site.pem")
    issued.private_key_pem.write_to_path(shell.folder / "key.pem")
    tls = ("--certificate", "site.pem", "--key", "key.pem")
    with serving(shell, *QUICK, *tls, verify=trusting) as contest:
        assert contest.url.startswith("https://127.0.0.1:")
        answer = contest.http.post("session", headers=bearer(contest.organiser))
        shell.write("mybot.py", PLAIN)
        submit = ("submit", "mybot.py", "--to", contest.url, "--token", contest.organiser)
        assert "SSL_CERT_FILE" in shell.refusal(*submit)
        authority.cert_pem.write_to_path(trusted := shell.folder / "authority.pem")
        shell.environment = {"SSL_CERT_FILE": str(trusted)}
        assert "mybot@1" in shell.run(*submit).stdout
    assert {"Secure", "HttpOnly", "SameSite=strict"} <= {*answer.headers["set-cookie"].split("; ")}


def test_a_port_in_use_is_refused(shell):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "it is in use" in shell.refusal("serve", "--port", taken.getsockname()[1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--host", "0.0.0.0"), "in the clear"),
        (("--closes", "2030-06-01"), "not a date and a time"),
        (("--closes", "2030-06-01+02:00"), "not a date and a time"),
        (("--max-upload", "2G"), "--max-upload must be"),
    ],
)
def test_a_refused_server_makes_no_ladder(shell, arguments, words):
    assert words in shell.refusal("serve", "--port", 0, *arguments)
    assert not (shell.folder / "ladder").exists()
