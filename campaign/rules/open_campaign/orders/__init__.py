"""A seat's orders, and their forms.

| File | Holds |
|---|---|
| `built_in` | Trade, gear, hiring and being done |
| `actions` | The file's own actions |
| `action_forms` | The forms for those |
| `guarding` | The bars before an order, and the triggers after it |
| `offers` | Every other form, and what each seat may do |
"""
