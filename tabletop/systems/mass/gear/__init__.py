"""Items: what is stored of them, their numbers and how they are carried."""
