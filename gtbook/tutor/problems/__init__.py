"""By-hand problems: their kinds, dealing them from a seed, and endless practice."""
