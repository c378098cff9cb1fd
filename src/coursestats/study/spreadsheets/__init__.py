"""Reads CSV files as spreadsheets and survey tools save them."""
