"""Where games are kept: append-only logs on eventsourcing's recorders."""
