"""The trees of `best` and `safest` that come with the package."""

from functools import cache, lru_cache
from pathlib import Path

from bullring_rules.rules import PRESETS, Rules
from bullring_solver.tree import Node, Tree
from bullring_solver.tree_file import read_unchecked

FOLDER = Path(__file__).with_name("trees")


@lru_cache(maxsize=32)
def shipped_tree(name: str, rules: Rules) -> Tree | None:
    """The tree for a preset that has the same shape as `rules`, in the symbols of `rules`."""
    preset = next((preset for preset, known in PRESETS.items() if _shape(known) == _shape(rules)), None)
    if name not in ("best", "safest") or preset is None:
        return None
    tree = _load(FOLDER / f"{preset}.json.gz")
    # A second tree ships only where the fewest guesses on average cost a longer worst case.
    safer = FOLDER / f"{preset}-safest.json.gz"
    if safer.exists() and (name == "safest" or _depth(tree.root) > rules.guess_limit):
        tree = _load(safer)
    if tree.rules.symbols == rules.symbols:
        return Tree(rules=rules, root=tree.root)
    return Tree(rules=rules, root=_renamed(tree.root, str.maketrans(tree.rules.symbols, rules.symbols)))


@cache
def _load(path: Path) -> Tree:
    return read_unchecked(path)


def _shape(rules: Rules) -> tuple[object, ...]:
    repeats = rules.secret_repeats, rules.guess_repeats
    return rules.length, len(rules.symbols), len(rules.first_symbols), repeats


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.then.values()), default=0)


def _renamed(node: Node, names: dict[int, int]) -> Node:
    return Node(
        node.guess.translate(names), {hint: _renamed(next_, names) for hint, next_ in node.then.items()}
    )
