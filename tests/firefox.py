"""Firefox, driven over Marionette. Playwright can drive only a Firefox of its own making."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import psutil

from tests.conftest import need
from tests.web.contest import until

ARROW_RIGHT, ENTER = "\ue014", "\ue007"
_PATIENCE_SECONDS = 120


class Firefox:
    """Each message is its length, a colon and JSON. The commands are WebDriver's."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        waits = {"implicit": _PATIENCE_SECONDS * 1000}
        self.command("NewSession", acceptInsecureCerts=True, timeouts=waits)

    def command(self, command, /, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error["message"]
        return result

    def open(self, url):
        self.command("Navigate", url=url)

    def run(self, script):
        return self.command("ExecuteScript", script=script, args=[], sandbox=None)["value"]

    def click(self, selector):
        self.command("ElementClick", id=self._find("css selector", selector))

    def type(self, selector, text):
        """Into a file's box, type its path."""
        self.command("ElementSendKeys", id=self._find("css selector", selector), text=text)

    def wait_for(self, id, words):
        """Until the element with this id has these words."""
        self._find("xpath", f"//*[@id='{id}'][contains(., '{words}')]")

    def _find(self, using, value):
        (element,) = self.command("FindElement", using=using, value=value)["value"].values()
        return element

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def open_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    need(program, "firefox on PATH")
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            told = profile / "MarionetteActivePort"
            address = ("127.0.0.1", int(until(lambda: told.exists() and told.read_text())))
            with (
                socket.create_connection(address, 2 * _PATIENCE_SECONDS) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.kill()
