"""A Dask scheduler, or given its address a worker, that keeps to this machine. Prints its address."""

import asyncio
import importlib
import sys
from typing import Any

LOOPBACK = "127.0.0.1"


def refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if host != LOOPBACK:
        sys.exit(f"{event} for {host!r} would have left the loopback interface")


def import_confined_dask() -> Any:
    sys.addaudithook(refuse_other_hosts)
    # Its import asks whether there is IPv6 by binding a socket.
    setattr(importlib.import_module("socket"), "has_ipv6", False)
    distributed = importlib.import_module("distributed")
    # Dask learns its own address by asking for the route to a public name server.
    distributed.utils._get_ip = lambda host, port, family: LOOPBACK
    return distributed


async def serve(scheduler: str | None = None) -> None:
    distributed = import_confined_dask()
    place = {"host": LOOPBACK, "port": 0, "dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    if scheduler:
        node = distributed.Worker(scheduler, nthreads=1, memory_limit=0, local_directory=".", **place)
    else:
        node = distributed.Scheduler(**place)
    async with node:
        print(node.address, flush=True)
        await asyncio.to_thread(sys.stdin.read)  # so that it cannot outlive the test


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
