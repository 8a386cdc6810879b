"""The main path in Firefox, behind nginx with TLS and the manual's own configuration."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
import trustme

from tests.conftest import need
from tests.firefox import ARROW_RIGHT, ENTER, open_firefox
from tests.web.contest import PLAIN, QUICK, serving, until

pytestmark = pytest.mark.tools

MANUAL = Path(__file__).parents[2] / "docs/contest.md"
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate site.pem; ssl_certificate_key site.pem;
        {location}
    }}
}}
"""


def free_ports():
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        return one.getsockname()[1], two.getsockname()[1]


@contextmanager
def nginx(folder, port, behind, authority):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    need(program, "nginx")
    folder.mkdir()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "site.pem"
    )
    location = re.search("```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    configuration = NGINX.format(port=port, location=location.replace(":8000", f":{behind}"))
    (folder / "nginx.conf").write_text(configuration)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            until(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None
            yield
        finally:
            process.kill()


def test_from_signing_in_through_an_upload_to_live_standings(shell):
    (port, behind), authority, trusting = free_ports(), trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    url = f"https://127.0.0.1:{port}/contest/"
    with (
        nginx(shell.folder / "nginx", port, behind, authority),
        serving(shell, *QUICK, "--proxy", "--url", url, port=behind, verify=trusting) as contest,
        open_firefox(shell.folder / "firefox") as firefox,
    ):
        link = shell.run("invite", "Ada").stdout.strip()
        firefox.open(url)
        firefox.run("window.neverReloaded = true")
        standings = firefox.command("GetWindowHandle")["value"]
        firefox.command("SwitchToWindow", **firefox.command("NewWindow", type="window"))

        firefox.open(f"{url}enter.html")
        firefox.type("#token", link + ENTER)
        file = shell.write("falcon.py", "an early draft")
        firefox.type("#file", str(file))
        file.write_text(f"{PLAIN}#{'x' * 2**21}")  # Over nginx's own limit on a body.
        firefox.click("#upload button:enabled")
        firefox.wait_for("findings", "plays legally")
        firefox.wait_for("status", "falcon@1 is entered.")
        firefox.wait_for("entry", "is playing")

        firefox.command("SwitchToWindow", handle=standings)
        firefox.wait_for("standings", "falcon@1")
        firefox.wait_for("games-played", "12")
        assert firefox.run("return window.neverReloaded")

        firefox.click("a[href='bots/falcon.html']")
        firefox.wait_for("private", "Whole log")
        firefox.click(".games a")
        firefox.wait_for("link", "Step 1 of")
        firefox.type("#pace", ARROW_RIGHT)
        firefox.wait_for("link", "Step 2 of")
        assert firefox.run("return document.getElementById('pace').value") == "1000"
        assert httpx.URL(link).fragment not in (shell.folder / "nginx/access.log").read_text()
        assert contest.standings()["falcon"]["games"] == 8
