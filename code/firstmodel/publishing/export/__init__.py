"""The last step: the page's Python, the notebooks and the wheel, then the finished site."""
