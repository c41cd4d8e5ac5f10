"""Writing campaign files: whole copies, their schema, grids, house rules and trials by bots."""
