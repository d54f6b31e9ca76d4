"""The page as a user meets it, by accessible names and visible text, with real clicks and keys."""

import subprocess

from engines.drivers import environment, until

CONTROL = "\ue009"


class Page:
    def __init__(self, send, display, home):
        self.send, self.display, self.home = send, display, home

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def open(self, address):
        self.send("Navigate", url=address)
        self.run("""window.faults = [];
            addEventListener("error", (event) => faults.push(event.message));
            addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));""")

    def faults(self):
        return self.run("return window.faults ?? []")

    def named(self, name, must_show=True):
        """The driver's id of the control with this name."""
        script = """const [name, mustShow] = arguments;
            return [...document.querySelectorAll("button, a, textarea, input")].find((each) =>
                (each.getAttribute("aria-label") ?? each.textContent.trim()) === name &&
                (!mustShow || each.getClientRects().length));"""
        (element,) = until(lambda: self.run(script, name, must_show), f"the control {name!r}").values()
        return element

    def click(self, name):
        self.send("ElementClick", id=self.named(name))

    def with_control(self, letter):
        steps = [("keyDown", CONTROL), ("keyDown", letter), ("keyUp", letter), ("keyUp", CONTROL)]
        keys = [{"type": kind, "value": key} for kind, key in steps]
        self.send("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])

    def type(self, name, text):
        self.click(name)
        self.with_control("a")
        self.send("ElementSendKeys", id=self.named(name), text=text)

    def paste(self, name):
        self.click(name)
        self.with_control("a")
        self.with_control("v")

    def choose(self, name, file):
        self.send("ElementSendKeys", id=self.named(name, must_show=False), text=str(file))

    def shows(self, text, region=None):
        script = """const [name] = arguments;
            const region = name ? document.querySelector(`[aria-label="${name}"]`) : document.body;
            return region && !document.querySelector("[aria-busy]") ? region.innerText : "";"""

        def is_shown():
            alert = self.run("return document.querySelector('[role=alert]').innerText")
            assert "could not start" not in alert, alert
            return text in self.run(script, region)

        until(is_shown, f"{text!r} in {region or 'the page'}")

    def on_screen(self, *command, **options):
        return subprocess.run(command, env=environment(self.display, self.home), timeout=30, **options)

    def clipboard(self):
        """As another program gets it."""
        return self.on_screen("xclip", "-selection", "clipboard", "-out", capture_output=True, text=True).stdout

    def set_clipboard(self, data, kind="UTF8_STRING"):
        self.on_screen("xclip", "-selection", "clipboard", "-target", kind, input=data, check=True)

    def downloaded(self, name, pattern):
        """The file that the control saves. If the browser asks where to put it, its proposal is accepted."""

        def saved():
            dialog = "search", "--onlyvisible", "--name", "^Save"
            self.on_screen("xdotool", *dialog, "windowfocus", "--sync", "key", "--window", "0", "Return")
            is_under_way = any(each.suffix in (".part", ".wkdownload") for each in self.home.iterdir())
            return not is_under_way and [each for each in self.home.glob(pattern) if each.stat().st_size]

        self.click(name)
        (file,) = until(saved, f"a download named {pattern}")
        return file
