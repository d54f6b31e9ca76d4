"""Firefox and WebKitGTK behind one function, `send(command, **arguments)`, whose commands are W3C WebDriver's.

WebKitWebDriver takes them over HTTP. Firefox takes them through Marionette, which is built in; geckodriver only
translates, and Debian has no package of it.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

PATIENCE = 180
# Marionette's name for each command, and its method and path in the standard.
ROUTES = {
    "Navigate": "POST url",
    "FindElements": "POST elements",
    "ElementClick": "POST element/{id}/click",
    "ElementSendKeys": "POST element/{id}/value",
    "PerformActions": "POST actions",
    "ExecuteScript": "POST execute/sync",
    "TakeScreenshot": "GET screenshot",
}


class DriverError(Exception):
    pass


def until(probe, what):
    """The first true answer of `probe`."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := probe()):
        assert time.monotonic() < deadline, f"Waited {PATIENCE} s for {what}."
        time.sleep(0.1)
    return answer


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def screen():
    """The DISPLAY of a virtual screen, which also has a clipboard of its own."""
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1200x24", stdout=subprocess.PIPE, text=True) as xvfb:
        number = xvfb.stdout.readline().strip()
        assert number, "Xvfb did not start."
        yield f":{number}"


def environment(display, home):
    """Nothing of the user's own desktop: no profile, no session bus, no proxy."""
    return {"PATH": os.environ["PATH"], "DISPLAY": display, "HOME": str(home), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}


@contextmanager
def firefox(display, home, *flags, settings=()):
    """Downloads go to `home`."""
    profile = home / "profile"
    profile.mkdir()
    preferences = {"marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": str(home)}
    preferences["browser.download.alwaysOpenPanel"] = False
    preferences.update(settings)
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    program, note = os.environ.get("URLCRACK_FIREFOX") or "firefox", profile / "MarionetteActivePort"
    with ExitStack() as stack:
        command = program, "--marionette", "--no-remote", "--profile", profile, *flags
        stack.enter_context(running(*command, env=environment(display, home)))
        port = until(lambda: note.exists() and note.read_text(), "Firefox")
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", int(port)), PATIENCE))
        stream = stack.enter_context(connection.makefile("rb"))

        # message = length ":" JSON
        def receive():
            length = b""
            while (byte := stream.read(1)).isdigit():
                length += byte
            if not length:
                raise DriverError("Firefox closed the connection.")
            return json.loads(stream.read(int(length)))

        def send(command, **arguments):
            message = json.dumps([0, 1, command if ":" in command else f"WebDriver:{command}", arguments])
            connection.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = receive()
            if error:
                raise DriverError(f"{error['error']}: {error['message']}")
            return result.get("value", result) if isinstance(result, dict) else result

        receive()
        send("NewSession")
        yield send


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(display, home):
    """Its browser asks where to save a download, and offers `home`."""
    port = free_port()

    def request(method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", port, PATIENCE)) as connection:
            connection.request(method, path, json.dumps(body) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(f"{value['error']}: {value['message']}")
        return value

    def send(command, id=None, **arguments):
        method, path = ROUTES[command].format(id=id).split()
        return request(method, f"{session}/{path}", arguments)

    with running("WebKitWebDriver", f"--port={port}", cwd=home, env=environment(display, home)):
        until(lambda: is_listening(port), "WebKitWebDriver")
        session = "/session/" + request("POST", "/session", {"capabilities": {}})["sessionId"]
        try:
            yield send
        finally:
            request("DELETE", session)
