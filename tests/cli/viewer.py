"""Starts `gladder serve` on a free port, and talks to it."""

import http.client
import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Viewer:
    url: str
    pid: int

    def __call__(
        self,
        method: str,
        path: str,
        body: Any = None,
        headers: dict[str, str] | None = None,
        status: int | tuple[int, ...] = 200,
    ) -> Any:
        """Asserts the status, and returns the answer: parsed if it is JSON, or else as bytes."""
        with closing(http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=120)) as link:
            link.request(
                method, path, json.dumps(body) if isinstance(body, dict) else body, headers or {}
            )
            response = link.getresponse()
            content = response.read()
        assert response.status in (status if isinstance(status, tuple) else (status,)), content
        return json.loads(content) if "json" in response.getheader("Content-Type", "") else content

    def open(self, pattern: str = "", query: str = "") -> str:
        """Returns the path of a new simulation."""
        return "/api/life/" + str(self("POST", f"/api/life?{query}", pattern)["id"])


@contextmanager
def serving(program: Path, *options: object, folder: Path | None = None) -> Iterator[Viewer]:
    """Unless the options say otherwise, it takes any port, and a work folder of its own."""
    with (
        tempfile.TemporaryDirectory() as work,
        subprocess.Popen(
            [str(word) for word in (program, "serve", "--port", 0, "--work", work, *options)],
            stdout=subprocess.PIPE,
            text=True,
            cwd=folder,
        ) as server,
    ):
        try:
            assert server.stdout
            viewer = Viewer(server.stdout.readline().strip(), server.pid)
            # cpp-httplib fills a static table at the first request. ThreadSanitizer cannot see that
            # library's guard, and would report a race if several requests were first together.
            viewer("GET", "/")
            yield viewer
        finally:
            server.terminate()
    assert server.returncode == 0
