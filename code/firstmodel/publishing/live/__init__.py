"""Show a writer each save, in a preview that is laid over the published site."""
