"""Where a database is."""

from pathlib import Path

Location = Path
