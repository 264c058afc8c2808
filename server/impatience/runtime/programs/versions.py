import re
import subprocess


def is_recent(program: str, oldest: tuple[int, int]) -> bool:
    """Whether it runs, and `--version` gives this version or a later one, as `v=7.0` or `v2.8`."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    version = re.search(r"(?:v=|^v?)(\d+)\.(\d+)", said)
    return version is not None and (int(version[1]), int(version[2])) >= oldest
