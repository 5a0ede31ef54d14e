"""A public view, turned into words and pictures. No Discord."""
