"""Rulesets for campaigns, one folder each."""
