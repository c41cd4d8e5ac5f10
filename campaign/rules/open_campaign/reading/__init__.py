"""What players and the umpire read. None of it changes the campaign.

| File | Holds |
|---|---|
| `sheets` | The sheets, the alerts, and how a figure is worked out |
| `failing` | The alerts for formulas that fail in a form or on the march |
| `cautions` | The warnings before an input is sent |
| `news` | Which events are news |
"""
