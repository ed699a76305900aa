"""Reading an answer as people type it, and marking it against the right one."""
