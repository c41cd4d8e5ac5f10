"""The keys of a campaign's file, as data.

| File | Holds |
|---|---|
| `scenario` | The whole file, and most of its tables |
| `entries` | Picks, bars, statuses, triggers, stages and awards |
| `map_keys` | The `[map]` table, and armies |
| `amounts` | The bounded types that those are made of |
| `open_part` | The file without its secrets |
"""
