"""What `hongo check` finds in a file. `marching.mistakes` has a map's.

| File | Holds |
|---|---|
| `validation` | The scenario that the engine reads, and the mistakes in most of its keys |
| `entry_mistakes` | Those in picks, bars, statuses, triggers, stages and awards |
| `secret_checks` | Those that would give a secret away |
| `idle` | Effects and rows that could never do anything |
"""
