"""A force's own books: a player keeps his roster by hand, or brings it from a file.

| File | Holds |
|---|---|
| `inputs` | What is sent |
| `changes` | What each change does to a force |
| `roster` | Taking a roster file as a seat's force |
| `updating` | Bringing a force level with a roster file |
| `keeping` | Who may make a change, the umpire's approval, and dice |
| `offers` | The forms |
"""
