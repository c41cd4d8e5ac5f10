"""What the kit's effects do to an open campaign.

| File | Holds |
|---|---|
| `happenings` | Each verb, as the kit asks for it |
| `setting` | `set` and `give` |
| `hands` | Drawing, keeping and playing cards |
"""
