"""A battle, from its opening to its aftermath.

| File | Holds |
|---|---|
| `fielding` | Who fights whom, the briefing and the muster |
| `games` | The games of hongo's own in which it can be played |
| `result` | The form for its result, and entering that |
| `fates` | Losses and fates, whether they are taken or only noted |
| `aftermath` | The effects that follow |
"""
