"""Runs pages, each in a process of its own, and takes what they computed to the checks."""
