"""The addresses in the book's settings. A site's wheel holds that site's own."""

from firstmodel.exercises import catalog


def configured(name: str) -> str:
    """Return a web address from the `publishing` section of `_config.yml`, or ""."""
    import yaml  # The page has none, and makes its own links.

    file = catalog.folder().parent / "_config.yml"
    settings = yaml.safe_load(file.read_bytes()) if file.is_file() else {}
    address = str(settings.get("publishing", {}).get(name))
    return address if address.startswith(("http://", "https://")) else ""
