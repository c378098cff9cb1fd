"""The book in forms other than its site."""
