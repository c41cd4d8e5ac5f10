"""The service that keeps games, and the rulesets for campaigns."""
