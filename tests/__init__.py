"""The tests start hundreds of processes, and compiling afresh would be most of each one's work.

So where bytecode may not be written beside the source, it is kept in pytest's cache.
"""

import os
import sys
from pathlib import Path

if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    _cache = Path(__file__).parents[1] / ".pytest_cache" / "bytecode"
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(_cache)
    sys.dont_write_bytecode = False
