"""Plain notebooks for Jupyter and Colab, made from the built pages."""
