"""From a collected notebook to its marks, its feedback and the gradebook."""
