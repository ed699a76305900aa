"""The predictions and exercises of chapter 00."""

import gtbook as gt

gt.prediction(
    "left-or-right",
    "The best box for you is the 8. Which way should you go?",
    tree="[left=[2, 8], right=[5, 3]]",
    answer=lambda tree: gt.minimax(tree).move,
    after=gt.minimax,
    choices={"left": "The 8 is there, but it is not you who picks the box.", "right": ""},
    why="P2 chooses last, and pays as little as he can: 2 on the left, and 3 on the right.",
)

gt.exercise(
    "first-move",
    tree="[left=[3, 9], right=[5, 6]]",
    answer=lambda tree: gt.minimax(tree).move,
    wrong={"left": "The 9 is on the left, but P2 chooses there, and he would pay 3."},
    otherwise="Find what P2 would pay on each side.",
    hint="Cover the tree above P2's triangles. Which box would he choose on each side?",
    why="P2 would pay 3 on the left and 5 on the right, so P1 goes right.",
)


def is_sure_of_two(tree):
    if tree.player != gt.P1 or sorted(c.name.lower() for c in tree.children) != ["left", "right"]:
        return "P1 must start, with two moves called left and right."
    for child in tree.children:
        if child.player != gt.P2 or child.height != 1 or len(child.children) != 2:
            return f"After {child.name}, P2 must choose between two scores, as in `[3, 9]`."
    value = gt.minimax(tree).value
    return value == 2 or f"Here P1 can be sure of {value}."


gt.exercise(
    "first-tree",
    answer=gt.tree("[left=[2, 8], right=[0, 9]]"),
    test=is_sure_of_two,
    hint="P2 picks the smaller box on each side. Make the better of those two a 2.",
    why="For example, let P2 hold P1 to 2 on one side and to less on the other.",
)
