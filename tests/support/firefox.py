"""Debian's Firefox with made-up devices. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.rigs import free_port, wait_until

PREFERENCES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    # Made-up devices then count as capturing, as real ones do, which lets audio run with no click.
    "media.navigator.permission.fake": True,
    # It then reaches nothing but the addresses that a test gives it.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        """Runs as if the user had just clicked."""
        options = {"target": {"context": self._tab}, "awaitPromise": False, "userActivation": True}
        return self._call("script.evaluate", expression=expression, **options)["result"].get("value")

    def wait_for(self, selector, text):
        def shown():
            return self.evaluate(f"document.querySelector({selector!r}).innerText")

        wait_until(lambda: shown() == text, lambda: f"{text!r} in:\n{self.evaluate('document.body.innerText')}")

    def _call(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def firefox(start, profile, preferences=PREFERENCES, **environment):
    profile.mkdir()
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items()))
    port = free_port()
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port]
    start("firefox-esr", *options, HOME=str(profile), **environment).wait_for("WebDriver BiDi listening")
    with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
        yield Firefox(socket)
