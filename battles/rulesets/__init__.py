"""Rulesets for battles, one folder each."""
