"""A results folder: what it remembers, what the instructor writes in it, and what we write."""
