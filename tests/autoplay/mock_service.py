"""A service with scripted answers, for what the real one cannot be made to say at will."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event

PAD_CELLS = [(100 + 60 * column, 100 + 60 * row) for row in range(5) for column in range(6)]
SIGMAR_CELLS = [
    (500 + 60 * column - 30 * (10 - abs(row)), 350 + 52 * row)
    for row in range(-5, 6)
    for column in range(11 - abs(row))
]


@dataclass
class Answer:
    body: object
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: Message
    body: bytes


def problem(status: int, code: str, headers: dict[str, str] | None = None) -> Answer:
    return Answer({"status": status, "code": code, "detail": f"the detail of\n{code}"}, status, headers or {})


def detected(board: str, path: list[int], uncertain: list[list[int]] | None = None, **solution: object) -> Answer:
    cells = [{"x": x, "y": y} for x, y in (PAD_CELLS if len(board) == 30 else SIGMAR_CELLS)]
    return Answer(
        {
            "board": board,
            "cells": [{**cell, "confidence": 1} for cell in cells],
            "uncertain": uncertain or [],
            "solution": {"status": "solved", "combo_count": 1, **solution},
            "gestures": [cells[index] for index in path],
        }
    )


class MockService(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Request] = []
        self.closing = Event()
        # With no answer, a request hangs.
        self.answer: Callable[[], Answer | None] = lambda: None

    def script(self, *answers: Answer) -> None:
        """Gives these answers in turn, and then the last one for ever."""
        self.answer = lambda: answers[min(len(self.requests), len(answers)) - 1]


class _Handler(BaseHTTPRequestHandler):
    server: MockService

    def do_POST(self) -> None:
        self.server.requests.append(
            Request(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        answer = self.server.answer()
        if answer is None:
            self.server.closing.wait()
            return
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in {**answer.headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass
