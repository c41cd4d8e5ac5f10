"""The umpire's powers, built once for every ruleset."""
