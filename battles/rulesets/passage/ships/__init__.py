"""The appendix: ships, their guns, and boarding."""
