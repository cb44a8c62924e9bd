"""What a character is: the stored sheet, the numbers derived from it, what it costs and how it is shown."""
