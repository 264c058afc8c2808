"""Installs the programs that only CI needs, into the folder given."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler

RUST = "1.96.0"
"""The compiler that built core.wasm. Another gives other bytes."""


async def install_from_conda_forge(prefix: Path) -> None:
    wanted = [
        "caddy >=2.10",
        "docker-compose >=2",
        f"rust =={RUST}",
        f"rust-std-wasm32-unknown-unknown =={RUST}",
    ]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)


def unpack_pebble(prefix: Path) -> None:
    """Debian's test authority for ACME. With lists of its own, apt needs no root and no shared lock."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lists/partial").mkdir(parents=True)
        # In Docker's images this hook deletes the downloads of an apt that is running beside this one.
        Path(scratch, "apt.conf").write_text("#clear APT::Update::Post-Invoke;\n")
        apt = ["apt-get", "-qq", "-c", f"{scratch}/apt.conf"]
        apt += ["-o", f"Dir::State::Lists={scratch}/lists", "-o", f"Dir::Cache={scratch}"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "download", "pebble"], cwd=scratch, check=True)
        subprocess.run(
            ["dpkg-deb", "--extract", *Path(scratch).glob("*.deb"), f"{scratch}/pebble"], check=True
        )
        shutil.copytree(f"{scratch}/pebble/usr/bin", prefix / "bin", dirs_exist_ok=True)


if __name__ == "__main__":
    asyncio.run(install_from_conda_forge(Path(sys.argv[1])))
    unpack_pebble(Path(sys.argv[1]))
