"""Installs from conda-forge the programs that only CI needs, into the folder given."""

import asyncio
import sys

import rattler

RUST = "1.96.0"
"""The compiler that built core.wasm. Another gives other bytes."""


async def install(prefix: str) -> None:
    wanted = [
        "docker-compose >=2",
        "nginx >=1.28",
        f"rust =={RUST}",
        f"rust-std-wasm32-unknown-unknown =={RUST}",
    ]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)


asyncio.run(install(sys.argv[1]))
