"""Ways to make a copy look like one's own work. Each takes a source and gives another."""

import ast
import base64
import zlib
from collections.abc import Callable

Disguise = Callable[[str], str]


def renamed(source: str) -> str:
    """New names for all that the file binds, no comments, and another layout."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    fields = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}
    bound = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    bound |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    if "__name__" not in source:
        bound |= {n.name for n in tree.body if isinstance(n, ast.FunctionDef)} - {"decide"}
    names = {name: f"v{at}" for at, name in enumerate(sorted(bound))}
    for node in nodes:
        if field := fields.get(type(node)):
            setattr(node, field, names.get(getattr(node, field), getattr(node, field)))
    return ast.unparse(tree)


def hidden(source: str) -> str:
    packed = base64.b64encode(zlib.compress(source.encode()))
    return f"import base64, zlib\nexec(zlib.decompress(base64.b64decode({packed})).decode())\n"


def edited(*changes: tuple[str, str]) -> Disguise:
    def disguise(source: str) -> str:
        for old, new in changes:
            assert old in source, old
            source = source.replace(old, new)
        return source

    return disguise


def wrapped(wrapper: str) -> Disguise:
    """The wrapper is a new `decide`, which knows the old one as `advice`."""
    return lambda source: f"{source}\nadvice = decide\n{wrapper}"


def more_looks(count: int) -> Disguise:
    """For the farms: where the original first stops exploring, go on for that many blocks."""
    return wrapped(f"""
looks = dict()
def decide(state):
    move = advice(state)
    done = looks.setdefault(id(state.memory), [state.memory, 0])
    if move == "explore" and not done[1]:
        return move
    done[1] += 1
    if done[1] <= {count} and len(state.yields) < state.blocks:
        return "explore"
    return move if hasattr(state, "counts") else "best"
""")


def chain(*disguises: Disguise) -> Disguise:
    def disguise(source: str) -> str:
        for each in disguises:
            source = each(source)
        return source

    return disguise
