"""The third step: executed chapters to pages, with their scripts and styles."""
