"""Runs the installed command."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from desktop import PATIENCE


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def expect(self, code: int, message: str = "") -> None:
        assert self.code == code, self
        assert message in self.err
        assert len(self.err.splitlines()) == (1 if code else 0), self.err


class Client:
    def __init__(self, display: str, url: str) -> None:
        self.environment = {**os.environ, "DISPLAY": display, "PUZZLED_URL": url, "PUZZLED_API_KEY": ""}
        self.command = [str(Path(sys.executable).with_name("puzzled-autoplay"))]
        self.process: subprocess.Popen[str] | None = None

    def scale(self, factor: float) -> None:
        self.environment["SCALE"] = str(factor)
        self.command = [sys.executable, str(Path(__file__).with_name("scaled_client.py"))]

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        quick = ["--countdown=0", "--pause=0", "--delay=0", f"--wait={PATIENCE / 2}"]
        self.process = subprocess.Popen(
            [*self.command, *quick, *arguments],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        return self.process

    def finish(self) -> Outcome:
        out, err = self.process.communicate(timeout=PATIENCE)
        return Outcome(self.process.returncode, out, err)

    def run(self, *arguments: str) -> Outcome:
        self.start(*arguments)
        return self.finish()

    def close(self) -> None:
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.communicate()
