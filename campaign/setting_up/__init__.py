"""The desk's forms: the scenarios on offer, and their keys as fields that a person fills in."""
