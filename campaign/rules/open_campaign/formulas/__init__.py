"""What a file's formulas read, and what they decide.

| File | Holds |
|---|---|
| `vocabulary` | The names that formulas and effects may use |
| `world` | The values of those names on one board |
| `ranking` | The columns that rank the seats |
| `bars` | What a stage or a bar has against an order |
"""
