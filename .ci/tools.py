"""Installs from conda-forge the programs that only CI needs, into the folder given."""

import asyncio
import sys

import rattler


async def install(prefix: str) -> None:
    wanted = ["docker-compose >=2", "nginx >=1.28"]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)


asyncio.run(install(sys.argv[1]))
