"""The chapters' exercises, with `check`, `hint` and `solution`."""
