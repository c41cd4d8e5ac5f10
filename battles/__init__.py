"""The engine that every game runs on, and the rulesets for battles."""
