"""The book's figures. Each function takes data and returns a figure with its alt text."""
