"""The algorithms that a reader writes. A file here has all that the tutor knows of one.

Each file lists what it defines in `ALGORITHMS`, and `gt.check` finds them there.
"""
