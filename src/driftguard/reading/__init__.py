"""Reads a book: its contents, its settings and each page, with the parser that MyST uses."""
