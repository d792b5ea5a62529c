import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Thread

import pytest

from client import Client
from desktop import SIZE, Desktop
from mock_service import MockService

API_KEY = "stand-in-key"


@contextmanager
def server(*command: str) -> Iterator[str]:
    """Runs a program for a while, and gives the line that it prints when it is ready."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLED_")}
    with subprocess.Popen(
        command, env={**environment, "RUST_LOG": "warn"}, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            line = process.stdout.readline()
            assert line, f"{command[0]} did not start"
            yield line.strip()
        finally:
            process.terminate()


@pytest.fixture
def desktop() -> Iterator[Desktop]:
    """A display for each test, so none sees another's pointer, or moves a real one."""
    screen = "{}x{}x24".format(*SIZE)
    with (
        server("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset") as number,
        closing(Desktop(f":{number}")) as desktop,
    ):
        yield desktop


@pytest.fixture(scope="session")
def service_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    database = f"sqlite://{tmp_path_factory.mktemp('service')}/jobs.db"
    with server(
        os.environ["PUZZLED"], "--listen=127.0.0.1:0", f"--database={database}", f"--api-key={API_KEY}"
    ) as line:
        yield re.search(r"http://\S+", line)[0]


@pytest.fixture
def mock() -> Iterator[MockService]:
    with MockService() as mock:
        Thread(target=mock.serve_forever, args=[0.05]).start()
        yield mock
        mock.closing.set()
        mock.shutdown()


@pytest.fixture
def client(desktop: Desktop, mock: MockService) -> Iterator[Client]:
    """A client of the mock service."""
    with closing(Client(desktop.name, mock.url)) as client:
        yield client


@pytest.fixture
def player(desktop: Desktop, service_url: str) -> Iterator[Client]:
    """A client of the real service."""
    with closing(Client(desktop.name, service_url)) as client:
        client.environment["PUZZLED_API_KEY"] = API_KEY
        yield client
