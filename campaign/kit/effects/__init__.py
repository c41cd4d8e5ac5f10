"""Effects: what a card, a row, an action or a result does. `battles.effects` has their data.

| File | Holds |
|---|---|
| `vocabulary` | What one file's effects may name, and whom each befalls if it does not say |
| `host` | What a campaign tells the effects about itself |
| `places` | Where each effect stands in its file |
| `queue` | The effects that wait in a lane, with their names |
| `doing` | The effect in hand: its formulas, its dice and whom it befalls |
| `discretion` | Who sees its dice and its words |
| `running` | Taking one step, and the verbs that lead to more effects |
| `asking` | `pick` and `choose` |
| `changing` | The verbs that change a seat, a piece or a holding |
| `checking`, `keys`, `slips` | Their mistakes, and what they could never do |
"""
