"""What comes and goes as the rounds pass. `turn` puts it in order.

| File | Holds |
|---|---|
| `stores` | Resources and things, with their income and upkeep |
| `statuses` | Gaining a status, and its running out |
| `triggers` | Triggers that come at a moment |
| `conditions` | Triggers that come when a condition becomes true |
| `ending` | When a stage or the campaign is over, and the awards |
| `standings` | The standings, and who takes the campaign |
"""
