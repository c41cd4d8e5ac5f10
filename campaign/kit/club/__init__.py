"""A club at its own pace. A campaign subclasses `Club`, and hands `ClubRules` to its `Ruleset`.

| File | Holds |
|---|---|
| `options`, `inputs`, `marks` | What a file says, what is sent, and what is kept |
| `base` | What a campaign tells the club about itself |
| `proposals` | Whatever needs another's consent |
| `membership` | Joining, leaving, sitting out and teams |
| `arranging` | Challenges, and battles that are postponed, forfeited or called off |
| `barring`, `cautions` | A campaign's own objections; what an input would lose or leave owing |
| `pairing`, `systems` | Pairing a round: Swiss, all play all, and knock-out |
| `confirming` | Results that need no umpire |
| `owning`, `trading` | Holdings, captives and stakes; gifts and trades |
| `promises` | Keeping secret stores secret |
| `offers`, `sheets`, `wiring` | Forms, sheets, and the whole as a `Ruleset` takes it |
"""
