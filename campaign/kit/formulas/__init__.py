"""Formulas: Python expressions over whole numbers, which a campaign's file may hold.

| File | Holds |
|---|---|
| `names` | Types, and the environment that declares what a formula may read |
| `functions` | The operators and functions |
| `parsing` | Reading a formula, and checking its names and types before play |
| `evaluating` | Working one out on simpleeval, which only this file imports |
| `kinds` | What a formula may read of seats, pieces, holdings and battles in any campaign |
| `language` | All that one file's formulas may read, and their mistakes |
| `world` | Their values on one board, within a budget of steps |
| `readers` | Whether one reads a secret from those who are shown it |
| `explaining` | The parts that a value is made of |
| `columns` | A file's `[standings]`, and its mistakes |
| `figures` | Its figures on one board |
"""
