"""Drives a headless Chromium through its DevTools pipe. It opens files, and reaches no network."""

import base64
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--no-sandbox",  # Containers lack what the sandbox needs.
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
    "--hide-scrollbars",
    "--remote-debugging-pipe",
]


class Browser:
    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            # Chromium reads commands from descriptor 3, and answers on 4.
            ["sh", "-c", 'exec timeout 600 chromium "$@" 3<&0 4>&1 >/dev/null', "sh", *FLAGS]
            + [f"--user-data-dir={self.profile.name}", "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self.unread = b""
        self.session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        page = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **page)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        self.process.communicate(b'{"id": 1, "method": "Browser.close"}\0')
        self.profile.cleanup()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 20)
            if not more:
                raise RuntimeError("Chromium has ended, or is not installed")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method: str, **parameters: Any) -> Any:
        assert self.process.stdin
        command = {"id": 1, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while "id" not in (answer := self.receive()):
            pass
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    def seen(self, *methods: str) -> list[Any]:
        return [event["params"] for event in self.events if event.get("method") in methods]

    def value(self, script: str) -> Any:
        answer = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def settle(self) -> None:
        self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def open(self, file: Path, width: int = 1280) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=900,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.events.clear()
        self.call("Page.navigate", url=file.resolve().as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()
        self.settle()

    def visible(self, selector: str, part: str = "e.textContent") -> Any:
        """`part` of each element `e` that matches and is shown."""
        matches = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.value(f"{matches}.filter(e => e.checkVisibility()).map(e => {part})")

    def click(self, selector: str) -> None:
        place = "(e.scrollIntoView({block: 'center'}), e.getBoundingClientRect().toJSON())"
        [box] = self.visible(selector, place)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def press(self, key: str) -> None:
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key)
        self.settle()

    def screenshot(self, file: Path, down_to: str = "footer") -> None:
        """For looking at a page, and for docs/report.png."""
        bottom = self.visible(down_to, "e.getBoundingClientRect().bottom + scrollY")[-1]
        clip = {"x": 0, "y": 0, "width": self.value("innerWidth"), "height": bottom + 16}
        picture = self.call(
            "Page.captureScreenshot", clip=clip | {"scale": 1}, captureBeyondViewport=True
        )
        file.write_bytes(base64.b64decode(picture["data"]))
