"""Installs Firefox's WebDriver, which Debian lacks, from conda-forge into the folder given."""

import asyncio
import sys

import rattler


async def install(prefix: str) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], ["geckodriver >=0.36"], virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)


asyncio.run(install(sys.argv[1]))
