"""`impatience`, of any version, on a clock that another process moves on.

    python bench/storage/hurried.py FILE serve …

FILE holds the milliseconds by which the clock is ahead. So an hour's race takes seconds, and is stored with
the times that people would have given it.
"""

import mmap
import sys
from pathlib import Path

if __name__ == "__main__":
    from impatience.cli import main

    try:
        from impatience.runtime.storage.clock import Clock
    except ImportError:
        from impatience.store.clock import Clock  # Where 243c8f3 has it.

    with Path(sys.argv.pop(1)).open("r+b") as file:
        ahead = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
    Clock.skew = property(lambda clock: ahead[0], lambda clock, ms: None)
    main()
