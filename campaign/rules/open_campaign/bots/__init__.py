"""Bots that play any file: what they answer, and what they do unasked."""
