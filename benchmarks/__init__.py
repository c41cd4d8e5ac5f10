"""hongo beside plain baselines, in one run. docs/performance.md has the figures."""
