"""The form in which a rule is written as a sentence."""
