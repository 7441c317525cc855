"""The second step: each chapter in a kernel, or its results from the cache."""
