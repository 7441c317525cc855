"""What runs in the browser: these modules in its Python, and the scripts and styles in `web/`.

The modules start before NumPy is there, so at their top they import only the standard library.
"""
