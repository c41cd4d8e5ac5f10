"""What seats read. All of it is built from one seat's filtered records."""
