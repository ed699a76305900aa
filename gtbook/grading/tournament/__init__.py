"""A class tournament at Connect Four, in which each player has a confined process of its own."""
