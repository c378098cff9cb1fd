"""Reads a book: its contents, its configuration and each page, with the parser that MyST uses."""
