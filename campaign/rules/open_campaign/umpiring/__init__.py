"""What the umpire may change. `marching.corrections` has a map's.

| File | Holds |
|---|---|
| `corrections` | Values, by a correction |
| `keys` | The file's keys, by a house rule |
"""
