"""Finds in a mod's source where the order of a set can decide something. That order differs between processes."""

import ast
from collections.abc import Iterable, Iterator, Mapping

from engine.errors import Problem
from engine.texts.messages import tr

SET_TYPES = ("set", "frozenset", "Set", "FrozenSet", "AbstractSet")
SET_METHODS = ("union", "intersection", "difference", "symmetric_difference", "copy")
ORDER_FREE = ("sum", "any", "all", "len", "set", "frozenset", "Counter")
ORDER_FREE_WITHOUT_A_KEY = ("sorted", "min", "max")
ORDER_KEEPING = ("list", "tuple", "iter", "enumerate", "zip", "map", "filter", "join", "fromkeys", "extend", "deque")
Scope = ast.Module | ast.ClassDef | ast.FunctionDef


def set_order_uses(modules: Mapping[str, ast.Module]) -> Iterator[Problem]:
    """Yield each place in these files that goes through a set in order.

    It knows a set by how it is written, and follows names, attributes and functions that only ever give one.
    """
    scopes = [
        one for module in modules.values() for one in ast.walk(module) if isinstance(one, ast.Module | ast.ClassDef)
    ]
    shared = _names_of_sets(scopes, set())
    for file, module in modules.items():
        parents = {child: node for node in ast.walk(module) for child in ast.iter_child_nodes(node)}
        for scope in (node for node in ast.walk(module) if isinstance(node, Scope)):
            sets = _names_of_sets([scope], shared) if isinstance(scope, ast.FunctionDef) else shared
            for node in _nodes_of(scope):
                if isinstance(node, ast.expr) and _is_set(node, sets) and _order_counts(node, parents):
                    message = tr(
                        "the order of the set {:.60} counts here, and differs between runs; ", ast.unparse(node)
                    )
                    yield Problem(file, node.lineno, message + tr("use sorted(…), a tuple or a dict"))


def _nodes_of(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield what is written in a scope, without going into the functions and classes that it defines."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, Scope):
            yield from _nodes_of(child)


def _names_of_sets(scopes: Iterable[ast.AST], outer: set[str]) -> set[str]:
    """Return the names that stand for sets in these scopes, or for functions that give one."""
    values: dict[str, list[ast.AST | None]] = {}
    for node in (node for scope in scopes for node in _nodes_of(scope)):
        for name, value in _bindings(node):
            values.setdefault(name, []).append(value)
    sets = outer - values.keys()
    while more := {name for name in values.keys() - sets if all(_is_set(one, sets) for one in values[name])}:
        sets |= more
    return sets


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.AST | None]]:
    """Yield the names that a node binds, each with its value or its type, if that can be told."""
    match node:
        case ast.Assign(targets=targets, value=value):
            for target in targets:
                is_paired = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
                pairs = (
                    zip(*map(ast.iter_child_nodes, (target, value)), strict=False) if is_paired else [(target, value)]
                )
                yield from ((name.id, one) for name, one in pairs if isinstance(name, ast.Name))
        case ast.NamedExpr(target=ast.Name(id=name), value=value):
            yield name, value
        case ast.AnnAssign(target=ast.Name(id=name), annotation=hint):
            yield name, node.value if _is_set(node.value, set()) else hint
        case ast.arg(arg=name, annotation=hint):
            yield name, hint
        case ast.For(target=ast.Name(id=name)) | ast.comprehension(target=ast.Name(id=name)):
            yield name, None
        case ast.FunctionDef(name=name, returns=hint):
            returned = [one.value for one in _nodes_of(node) if isinstance(one, ast.Return)]
            yield from ((name, one) for one in ([hint] if hint else returned or [None]))


def _is_set(node: ast.AST | None, sets: set[str]) -> bool:
    match node:
        case ast.Set() | ast.SetComp():
            return True
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in sets or name in SET_TYPES
        case ast.Subscript(value=ast.Name(id=name)):
            return name in SET_TYPES
        case ast.Call(func=ast.Attribute(value=owner, attr=method)):
            return method in sets or (method in SET_METHODS and _is_set(owner, sets))
        case ast.Call(func=inner) | ast.NamedExpr(value=inner):
            return _is_set(inner, sets)
        case ast.BinOp(op=ast.BitOr() | ast.BitAnd() | ast.BitXor() | ast.Sub()):
            return any(_is_set(side, sets) or _called(side) == "keys" for side in (node.left, node.right))
    return False


def _called(node: ast.AST | None) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _order_counts(node: ast.AST, parents: Mapping[ast.AST, ast.AST], *, is_sequence: bool = False) -> bool:
    """Return whether the order of a set, or of a sequence that was made of one, reaches anything that minds it."""
    parent = parents[node]
    if isinstance(parent, ast.Call) and node in parent.args:
        name, has_key = _called(parent), any(one.arg == "key" for one in parent.keywords)
        if name in ORDER_FREE or name in ORDER_FREE_WITHOUT_A_KEY:
            return has_key
        if name in ORDER_KEEPING and not (name == "map" and node is parent.args[0]):
            return _order_counts(parent, parents, is_sequence=True)
    elif isinstance(parent, ast.comprehension | ast.Starred) and node is getattr(parent, "iter", node):
        whole = parents[parent]
        return not isinstance(whole, ast.Set | ast.SetComp) and _order_counts(whole, parents, is_sequence=True)
    elif isinstance(parent, ast.For):
        return node is parent.iter
    elif isinstance(parent, ast.Attribute) and parent.attr == "pop":
        return True
    return is_sequence or isinstance(parent, ast.YieldFrom)
