"""The formulas that drop-downs can say: taken apart to fill a form, and put together from one."""

import ast
from typing import NamedTuple

from tabletop.rules.effects.formulas import FormulaError, parse
from tabletop.rules.effects.language import Language

NUMBER, FORMULA = "#", "="  # What an amount is made from, when that is not a fact.
IS_SO, IS_NOT_SO = "yes", "no"
COMPARISONS: dict[str, type[ast.cmpop]] = {
    ">": ast.Gt,
    ">=": ast.GtE,
    "<": ast.Lt,
    "<=": ast.LtE,
    "==": ast.Eq,
    "!=": ast.NotEq,
}
SCALES: dict[str, type[ast.operator]] = {"*": ast.Mult, "//": ast.FloorDiv, "+": ast.Add, "-": ast.Sub}


class Amount(NamedTuple):
    """A number, a fact that may be scaled by a number, or a formula."""

    source: str = NUMBER
    scale: str = ""
    number: str = ""
    formula: str = ""

    def __str__(self) -> str:
        if self.source in (NUMBER, FORMULA):
            return self.number if self.source == NUMBER else self.formula
        return f"{self.source} {self.scale} {self.number}" if self.scale else self.source


class Clause(NamedTuple):
    fact: str = ""
    test: str = IS_SO  # Or IS_NOT_SO, or a comparison with `number`.
    number: str = "0"

    def __str__(self) -> str:
        if self.test in COMPARISONS:
            return f"{self.fact} {self.test} {self.number}"
        return self.fact if self.test == IS_SO else f"not {self.fact}"


class Clauses(NamedTuple):
    join: str = "and"
    parts: tuple[Clause, ...] = ()

    def __str__(self) -> str:
        return f" {self.join} ".join(map(str, self.parts))


def amount_of(text: str, language: Language) -> Amount:
    if not text:
        return Amount()
    match tree := _tree(text):
        case ast.Name(fact) if _is(fact, int, language):
            return Amount(fact)
        case ast.BinOp(ast.Name(fact), operator, right) if _is(fact, int, language) and _number(right):
            for scale, kind in SCALES.items():
                if isinstance(operator, kind):
                    return Amount(fact, scale, _number(right))
    return Amount(number=number) if (number := _number(tree)) else Amount(FORMULA, formula=text)


def negated(text: str) -> str:
    return f"-{text}" if isinstance(_tree(text), ast.Name | ast.Constant) else f"-({text})"


def subtracted(text: str) -> str:
    """What a formula takes away, if it begins with a minus that covers all of it."""
    match _tree(text):
        case ast.UnaryOp(ast.USub(), operand):
            return ast.unparse(operand)
    return ""


def clauses_of(text: str, language: Language) -> Clauses | None:
    """None if the drop-downs cannot say it."""
    if not text:
        return Clauses()
    tree = _tree(text)
    found = [_clause(node, language) for node in (tree.values if isinstance(tree, ast.BoolOp) else [tree])]
    join = "or" if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or) else "and"
    return Clauses(join, tuple(filter(None, found))) if all(found) else None


def _clause(node: ast.expr | None, language: Language) -> Clause | None:
    match node:
        case ast.Name(fact) if _is(fact, bool, language):
            return Clause(fact)
        case ast.UnaryOp(ast.Not(), ast.Name(fact)) if _is(fact, bool, language):
            return Clause(fact, IS_NOT_SO)
        case ast.Compare(ast.Name(fact), [operator], [right]) if _is(fact, int, language) and _number(right):
            for test, kind in COMPARISONS.items():
                if isinstance(operator, kind):
                    return Clause(fact, test, _number(right))
    return None


def _tree(text: str) -> ast.expr | None:
    try:
        return parse(text).tree
    except FormulaError:
        return None


def _is(fact: str, kind: type, language: Language) -> bool:
    return fact in language.terms and language.terms[fact].type is kind


def _number(node: ast.expr | None) -> str:
    match node:
        case ast.Constant(number) if type(number) in (int, float):
            return repr(number)
        case ast.UnaryOp(ast.USub(), ast.Constant(number)) if type(number) in (int, float):
            return f"-{number!r}"
    return ""
