"""Written rules in the browser: the list, the editor, approval and files."""
