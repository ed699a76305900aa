"""The definitions of the by-hand problems. A new one needs only a place in a `KINDS` here."""
