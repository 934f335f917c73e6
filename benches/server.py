#!/usr/bin/env python3
"""Measures the server on loopback. Reads its memory from /proc, so it needs Linux.

`crowd` has many players each move twice a second in one match, and follow the standings, while the
host keeps the solver busy. It then kills the server and checks that every confirmed move is there.
`turns` adds twenty guests who ask the status of Forty Thieves deals, one who asks for graded deals, and
one who plays Golf, whose hints and reviews it times.
`history` imports many games, and times the pages that sum them up.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

MOVE_SECONDS = 0.5
MOVES_BETWEEN_STANDINGS = 10
HARD_TABLES = 20


class BusyError(RuntimeError):
    """The server said to try again."""


class Server:
    """A `patience serve` of our own, on a free port."""

    def __init__(self, binary: str, folder: str) -> None:
        command = [binary, "serve", "--no-open", "--port", "0", "--data", folder]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        port, self.key = re.findall(r":(\d+)/\?key=(\S+)", self.process.stdout.readline())[0]
        self.port = int(port)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def cpu_seconds(self) -> float:
        # The number by which Linux knows another process's clock, as `clock_getcpuclockid` gives it.
        return time.clock_gettime(~self.process.pid << 3 | 2)


class Client:
    """One browser's connection. A library would cost more time than the server that it measures."""

    def __init__(self, server: Server, token: str = "") -> None:
        self.port, self.token = server.port, token
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, method: str, route: str, body: bytes = b"") -> tuple[float, bytes]:
        """The milliseconds that the reply took, and its body."""
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        request = (
            f"{method} /api/v1{route} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {self.token}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        started = time.perf_counter()
        writer.write(request.encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        elapsed = (time.perf_counter() - started) * 1000
        if " 200 " not in head.partition("\r")[0]:
            raise (BusyError if " 429 " in head else RuntimeError)(f"{method} {route}: {reply[:200]!r}")
        self.token = next(iter(re.findall(r"set-cookie: [^=]+=([^;]+)", head)), self.token)
        return elapsed, reply

    async def call(self, method: str, route: str, body: object = None) -> dict[str, Any]:
        _, reply = await self.send(method, route, b"" if body is None else json.dumps(body).encode())
        return json.loads(reply)


async def play(player: Client, match: str, table: str, seconds: float, times: list[float]) -> int:
    """Returns the last sequence number that the server confirmed."""
    await asyncio.sleep(random.uniform(0, MOVE_SECONDS * MOVES_BETWEEN_STANDINGS))
    view = await player.call("GET", table)
    start = time.monotonic()
    for turn in range(int(seconds / MOVE_SECONDS)):
        offers = view["board"]["offers"]
        action = {"type": "move", "move": random.choice(offers[:3])["move"]} if offers else {"type": "next"}
        body = json.dumps({"seq": view["seq"], "id": str(turn), "action": action}).encode()
        elapsed, reply = await player.send("POST", table, body)
        times.append(elapsed)
        view = json.loads(reply)
        if turn % MOVES_BETWEEN_STANDINGS == 0:
            await player.send("GET", match)
        await asyncio.sleep(start + (turn + 1) * MOVE_SECONDS - time.monotonic())
    return view["seq"]


async def keep_solver_busy(host: Client) -> None:
    """Calls a match whose winnable deals take a long search, and another when that is done."""
    terms = {"format": "race", "deals": 20, "winnable": True}
    while True:
        match = await host.call("POST", "/matches", {"game": "forty-thieves", "terms": terms})
        while (await host.call("GET", f"/matches/{match['id']}"))["phase"] == "preparing":
            await asyncio.sleep(0.2)
        await host.call("POST", f"/matches/{match['id']}/end")


async def act(player: Client, game: str, view: dict[str, Any], **action: object) -> dict[str, Any]:
    turn = {"seq": view["seq"], "id": str(view["seq"]), "action": action}
    return await player.call("POST", f"/tables/{game}", turn)


async def ask_hard_questions(guest: Client) -> None:
    """Half of these deals stay undecided, and take all the time that they are given."""
    view = await guest.call("GET", "/tables/forty-thieves")
    while True:
        with contextlib.suppress(BusyError):
            await guest.send("GET", "/tables/forty-thieves/status")
        view = await act(guest, "forty-thieves", view, type="deal")


async def ask_for_graded_deals(guest: Client) -> None:
    for grade in itertools.cycle(["easy", "hard"]):
        with contextlib.suppress(BusyError):
            await guest.call("POST", "/games/forty-thieves/winnable", {"grade": grade})


async def play_golf(guest: Client, hints: list[float], reviews: list[float]) -> None:
    view = await guest.call("GET", "/tables/golf")
    for deal in itertools.count(1):
        await asyncio.sleep(1)
        view = await act(guest, "golf", view, type="deal", deal=str(deal))
        hints.append((await guest.send("POST", "/tables/golf/hint", b"{}"))[0])
        while offers := view["board"]["offers"]:
            view = await act(guest, "golf", view, type="move", move=offers[0]["move"])
        reviews.append((await guest.send("GET", f"/plays/{view['play']}/review"))[0])


async def crowd(options: argparse.Namespace, folder: str) -> None:
    with Server(options.binary, folder) as server:
        host = Client(server, server.key)
        terms = {"format": "deadline", "deals": 20, "minutes": 60}
        created = await host.call("POST", "/matches", {"game": options.game, "terms": terms})
        match = f"/matches/{created['id']}"
        code = (await host.call("POST", f"{match}/invitations"))["url"].rpartition("/")[2]
        seats = []
        for number in range(options.players):
            player = Client(server)
            joined = await player.call(
                "POST",
                "/invitations/accept",
                {"code": code, "name": f"Player {number}"},
            )
            seats += [(player, f"/tables/{row['table']}") for row in joined["standings"] if row["table"]]

        times: list[float] = []
        hints: list[float] = []
        reviews: list[float] = []
        others = [keep_solver_busy(host)]
        if options.benchmark == "turns":
            golfer, grader, *thinkers = (Client(server, who.token) for who, _ in seats[: HARD_TABLES + 2])
            others += [play_golf(golfer, hints, reviews), ask_for_graded_deals(grader)]
            others += map(ask_hard_questions, thinkers)
        solving = asyncio.gather(*others)
        confirmed = await asyncio.gather(
            *(play(who, match, table, options.seconds, times) for who, table in seats)
        )
        if solving.done():
            solving.result()
        solving.cancel()
        await asyncio.gather(solving, return_exceptions=True)
        usage = (
            f"peak {server.peak_mib():.0f} MiB and {server.cpu_seconds():.0f} s of CPU, the solver's included"
        )

    with Server(options.binary, folder) as server:
        stored = [(await Client(server, who.token).call("GET", table))["seq"] for who, table in seats]
    times.sort()
    median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
    lost = sum(confirmed) - sum(stored)
    print(f"{len(times)} moves, {lost} lost; median {median:.1f} ms, 99% {p99:.1f} ms; {usage}")
    for name, waits in [("hints", sorted(hints)), ("reviews", sorted(reviews))]:
        if waits:
            print(
                f"{len(waits)} Golf {name}: median {waits[len(waits) // 2]:.0f} ms, worst {waits[-1]:.0f} ms"
            )


async def history(options: argparse.Namespace, folder: str) -> None:
    games = ["klondike", "golf", "spider", "harbacue"]
    records = (
        json.dumps({"game": games[deal % 4], "deal": deal + 1, "moves": ["draw"]})
        for deal in range(options.games)
    )
    with Server(options.binary, folder) as server:
        elapsed, report = await Client(server, server.key).send(
            "POST", "/import", "\n".join(records).encode()
        )
        usage = f"{server.cpu_seconds():.1f} s of CPU, peak {server.peak_mib():.0f} MiB"
        print(f"import: {json.loads(report)['added']} games in {elapsed / 1000:.1f} s; {usage}")
    started = time.perf_counter()
    with Server(options.binary, folder) as server:
        print(f"start: {(time.perf_counter() - started) * 1000:.0f} ms")
        host = Client(server, server.key)
        for route in [
            "/games?samples=true",
            "/statistics",
            "/statistics?game=golf",
            "/plays",
            "/plays?game=clock",
        ]:
            before = server.cpu_seconds()
            times = [(await host.send("GET", route))[0] for _ in range(3)]
            cpu_ms = 1000 * (server.cpu_seconds() - before) / len(times)
            print(f"{route}: {max(times):.0f} ms at worst; {cpu_ms:.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("benchmark", choices=["crowd", "turns", "history"])
    parser.add_argument("--binary", default="target/release/patience")
    parser.add_argument("--game", default="klondike")
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--games", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run((history if options.benchmark == "history" else crowd)(options, folder))


if __name__ == "__main__":
    main()
