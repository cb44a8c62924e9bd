"""The rule book that the other modules here fill."""

from tabletop.rules import RuleBook

BOOK = RuleBook()
