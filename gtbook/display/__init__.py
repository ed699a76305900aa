"""Pictures and controls: how everything shows itself in a notebook."""
