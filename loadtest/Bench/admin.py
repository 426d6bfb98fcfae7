"""Reads a running server's admin port."""

import http.client
import json
import time
from contextlib import closing
from dataclasses import dataclass

from .processes import BenchError

SECONDS_BETWEEN_READINGS = 10

Metrics = dict[str, float]


@dataclass(frozen=True)
class AdminPort:
    address: str
    token: str

    def read_metrics(self) -> Metrics:
        """Each by its name with its labels, and the `seconds` at which they were read."""
        lines = self._get("/metrics").splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if line and not line.startswith("#"))
        return {name: float(value) for name, value in samples} | {"seconds": time.monotonic()}

    def watch_metrics(self, seconds: float) -> list[Metrics]:
        end = time.monotonic() + seconds
        readings = [self.read_metrics()]
        while len(readings) < 2 or time.monotonic() < end:
            time.sleep(max(0, min(SECONDS_BETWEEN_READINGS, end - time.monotonic())))
            readings.append(self.read_metrics())
        return readings

    def read_bytes_sent(self) -> dict[str, tuple[int, float]]:
        """For each player, the bytes that it was sent before the cipher, and the seconds since it joined."""
        players = json.loads(self._get("/api/players"))["players"]
        return {player["id"]: (player["bytes_sent"], player["seconds_since_join"]) for player in players}

    def _get(self, route: str) -> str:
        try:
            with closing(http.client.HTTPConnection(self.address, timeout=30)) as connection:
                connection.request("GET", route, headers={"Authorization": f"Bearer {self.token}"})
                response = connection.getresponse()
                body = response.read().decode()
        except (OSError, http.client.HTTPException) as error:
            raise BenchError(f"cannot read the server's {route}: {error}") from None
        if response.status != 200:
            raise BenchError(f"the server refused {route}: {body.strip()}")
        return body
