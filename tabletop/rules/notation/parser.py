"""Text to a `Formula`, by recursive descent.

formula = sum [comment]
sum     = product (("+" | "-") product)*
product = signed (("*" | "/") signed)*
signed  = ("+" | "-")* (dice | number | "(" sum ")" | function | group) ["[" label "]"]
dice    = [number | "(" sum ")"] "d" (number | "%" | "F" | "c" | "(" sum ")") modifiers
group   = "{" sum ("," sum)* "}" modifiers
"""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from tabletop.rules.notation import checks
from tabletop.rules.notation.limits import MAX_DEPTH, MAX_LENGTH, NotationError
from tabletop.rules.notation.modifiers import COMPARISON, ModifierReader
from tabletop.rules.notation.scanner import Scanner
from tabletop.rules.notation.tree import (
    FUNCTIONS,
    NAMED_DICE,
    Call,
    Chain,
    Constant,
    Dice,
    Formula,
    Group,
    Labelled,
    Modifiers,
    Node,
    Number,
    Operation,
    Pool,
    Selection,
    tidy,
)

OPENING = r"\(|\[\["
CLOSING = {"(": ")", "[[": "]]", "{": "}"}
FUNCTION = r"(floor|ceil|round|abs|min|max) *(?=\()"
# After a space, only what is plainly a die: "5 damage" is a number and a comment.
DIE_AFTER_COUNT = r"d| +d *[\d%]"
OPERAND_HINT = "A number or dice belong here, as in 1d20+5."


def parse(text: str) -> Formula:
    """Read a roll and its comment, or raise `NotationError`."""
    if len(text) > MAX_LENGTH:
        raise NotationError("The roll is too long", MAX_LENGTH, f"The limit is {MAX_LENGTH} characters.")
    return Parser(text).formula()


def fixed_value(node: Node) -> Number | None:
    """The value of a part that has no dice in it."""
    match node:
        case Constant(value):
            return value
        case Labelled(inner):
            return fixed_value(inner)
        case Call(function, argument):
            inside = fixed_value(argument)
            return None if inside is None else FUNCTIONS[function](inside)
        case Chain(first, operations):
            total = fixed_value(first)
            for operation in operations:
                operand = fixed_value(operation.operand)
                if total is None or operand is None:
                    return None
                total = checks.checked_operation(total, operation, operand)
            return total
    return None


def addends(node: Node) -> list[Node]:
    match node:
        case Labelled(inner):
            return addends(inner)
        case Chain(first, operations) if operations[0].operator in "+-":
            parts = addends(first)
            for operation in operations:
                parts += (
                    addends(operation.operand)
                    if operation.operator == "+"
                    else [Call("-", operation.operand)]
                )
            return parts
    return [node]


class Parser:
    def __init__(self, text: str) -> None:
        self.scanner = Scanner(text)
        self.depth = 0
        self.dice_so_far = 0

    def formula(self) -> Formula:
        root = self.sum()
        expression = self.scanner.since(0)
        return Formula(root, expression, self.comment())

    def comment(self) -> str:
        scanner = self.scanner
        if scanner.peek(COMPARISON):
            scanner.skip_spaces()
            raise scanner.unexpected("To compare a sum, put it in braces, as in {1d20+5}>15.")
        if scanner.peek(r" *[)}\]]"):
            scanner.skip_spaces()
            raise scanner.unexpected("This bracket was never opened.")
        if not scanner.finished and not scanner.peek("[ #]"):
            raise scanner.unexpected("Join parts with + - * or /. Put a space or # before a comment.")
        return scanner.typed[scanner.position :].strip().removeprefix("#").strip()

    def sum(self) -> Node:
        return self.chain(" *[-+]", self.product)

    def product(self) -> Node:
        return self.chain(" *[*/]", self.signed)

    def chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        first = operand()
        operations = []
        while operator := self.scanner.take(operators):
            position = self.scanner.position - 1
            operation = Operation(operator, operand(), position)
            if operator == "/" and (divisor := fixed_value(operation.operand)) is not None:
                checks.checked_operation(0, operation, divisor)
            operations.append(operation)
        return Chain(first, tuple(operations)) if operations else first

    def signed(self) -> Node:
        negative = self.scanner.take("[-+ ]+").count("-") % 2
        node = self.operand()
        if label := self.label():
            node = Labelled(node, label)
        return Call("-", node) if negative else node

    def label(self) -> str:
        scanner = self.scanner
        labels = []
        while scanner.take(r" *\[(?!\[)"):
            start = scanner.position
            scanner.take(r"[^\]]+")
            labels.append(scanner.since(start))
            if not scanner.take(r"\]"):
                raise scanner.unexpected("Close the label with ], as in 2d6[fire].")
        return ", ".join(filter(None, labels))

    def operand(self) -> Node:
        scanner = self.scanner
        start = scanner.position
        if function := scanner.take(FUNCTION):
            return self.call(function, start)
        if scanner.peek(r"\{"):
            return self.group(start)
        if scanner.peek(r"d(?![a-z])|df|dc(?![a-z])"):
            return self.dice(Constant(1), start)
        if scanner.peek(OPENING):
            node = self.bracketed()[0]
        elif digits := scanner.digits(r"\d*\.\d+|\d+"):
            node = Constant(tidy(Fraction(digits)))
            if "." in digits and scanner.peek(DIE_AFTER_COUNT):
                raise NotationError("Part of a die", start, "Roll a whole number of dice, as in 2d6.")
        else:
            raise scanner.unexpected(OPERAND_HINT)
        return self.dice(node, start) if scanner.peek(DIE_AFTER_COUNT) else node

    def bracketed(self, *, several: bool = False) -> tuple[Node, ...]:
        scanner = self.scanner
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise NotationError(
                "Too many brackets", scanner.position, f"The limit is {MAX_DEPTH} levels of brackets."
            )
        closing = CLOSING[scanner.take(OPENING + r"|\{")]
        entries = [self.sum()]
        while several and scanner.take(" *,"):
            entries.append(self.sum())
        scanner.skip_spaces()
        if not scanner.take(re.escape(closing)):
            raise scanner.unexpected(f"Close the bracket with {closing}.")
        self.depth -= 1
        return tuple(entries)

    def call(self, function: str, start: int) -> Node:
        if function in FUNCTIONS:
            node = Call(function, self.bracketed()[0])
            return self.dice(node, start) if self.scanner.peek("d") else node
        entries = self.bracketed(several=True)
        best = Selection("keep", "highest" if function == "max" else "lowest", 1)
        return Group(entries, Modifiers(selections=(best,)), self.scanner.since(start))

    def dice(self, count: Node, start: int) -> Dice:
        self.scanner.take(" *d")
        sides = self.sides()
        modifiers = ModifierReader(self.scanner, for_group=False).read()
        dice = Dice(count, sides, modifiers, start, self.scanner.since(start))
        if (fixed_count := fixed_value(count)) is not None:
            self.dice_so_far += checks.checked_count(dice, fixed_count, already=self.dice_so_far)
        if isinstance(sides, str):
            checks.standing_faces(dice, NAMED_DICE[sides])
        elif (fixed_sides := fixed_value(sides)) is not None:
            checks.standing_faces(dice, checks.checked_faces(dice, fixed_sides))
        return dice

    def sides(self) -> Node | Literal["fudge", "coin"]:
        scanner = self.scanner
        if scanner.take(" *%"):
            return Constant(100)
        if letter := scanner.take("[fc]"):
            return "fudge" if letter == "f" else "coin"
        if scanner.peek(OPENING):
            return self.bracketed()[0]
        sides = scanner.integer(r" *\d+")
        if sides is None:
            raise scanner.unexpected("Say how many faces the die has, as in 1d6, d% or 4dF.")
        return Constant(sides)

    def group(self, start: int) -> Node:
        entries = self.bracketed(several=True)
        modifiers = ModifierReader(self.scanner, for_group=True).read()
        text = self.scanner.since(start)
        if len(entries) > 1 or fixed_value(entries[0]) is not None:
            return Group(entries, modifiers, text)
        if not modifiers.selections and not modifiers.counts:
            return entries[0]
        terms: list[Dice] = []
        bonus: Number = 0
        for part in addends(entries[0]):
            if isinstance(part, Dice) and not part.modifiers.counts:
                terms.append(part)
            elif (value := fixed_value(part)) is not None:
                bonus += value
            else:
                # No single dice to act on, as in {1d6*2}>7, which leaves the total.
                return Group(entries, modifiers, text)
        return Pool(tuple(terms), bonus, modifiers, text)
