"""Calls the detect route of one game."""

import json
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import SplitResult

from .errors import NoBoardError, ServiceError
from .guard import Guard
from .reading import Reading
from .screen import Capture

TIMEOUT_SECONDS = 90
ATTEMPTS = 4
LONGEST_RETRY_SECONDS = 60


class Service:
    def __init__(self, url: SplitResult, api_key: str | None, game: str, guard: Guard) -> None:
        self._url = url
        self._path = f"{url.path.rstrip('/')}/{game}/detect"
        self._headers = {"Content-Type": "image/png"}
        if api_key:
            self._headers["Authorization"] = f"Bearer {api_key}"
        self._guard = guard

    def read(self, capture: Capture) -> Reading:
        return Reading.parse(self._post(capture, ""), capture.locate)

    def solve(self, capture: Capture) -> Reading:
        return Reading.parse(self._post(capture, "?solve=true"), capture.locate)

    def draw(self, capture: Capture) -> bytes:
        return self._post(capture, "?format=svg")

    def _post(self, capture: Capture, query: str) -> bytes:
        for attempt in range(1, ATTEMPTS + 1):
            response, body = self._guard.run(partial(self._exchange, capture.png, query))
            if response.status == 200:
                return body
            retry_after = response.getheader("Retry-After", "")
            if attempt == ATTEMPTS or not retry_after.isdecimal():
                break
            self._guard.sleep(min(int(retry_after), LONGEST_RETRY_SECONDS))
        raise _refusal(response, body)

    def _exchange(self, png: bytes, query: str) -> tuple[HTTPResponse, bytes]:
        # Unlike urllib, this follows no proxy setting or redirect: the screen and the key go to --url alone.
        connect = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        try:
            with closing(connect(self._url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
                connection.connect()
                # A service that refuses early hangs up on the upload, and its answer says why.
                with suppress(ConnectionError):
                    connection.request("POST", self._path + query, png, self._headers)
                response = connection.getresponse()
                return response, response.read()
        except (OSError, HTTPException) as error:
            raise ServiceError(f"no answer from {self._url.geturl()}: {error}") from error


def _refusal(response: HTTPResponse, body: bytes) -> NoBoardError | ServiceError:
    try:
        problem = json.loads(body)
        code, detail = problem["code"], problem["detail"]
    except (KeyError, TypeError, ValueError):
        return ServiceError(f"the service answered {response.status} {response.reason}")
    if code == "no_board":
        return NoBoardError(f"no board on the screen: {detail}")
    if code == "unauthorized":
        return ServiceError("the service wants a valid API key; set PUZZLED_API_KEY or pass --api-key")
    return ServiceError(f"the service answered {response.status} {code}: {detail}")
