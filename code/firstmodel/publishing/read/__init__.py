"""The first step: the book's source, as chapters and cells."""
