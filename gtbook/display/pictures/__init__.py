"""Pictures: trees laid out by Graphviz, boards, tables and charts."""
