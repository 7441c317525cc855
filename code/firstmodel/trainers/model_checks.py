"""Refuse settings from which ``firstmodel.models`` could not build a working network."""

__all__: list[str] = []  # Only firstmodel.models calls these.


def sizes(given: list[int]) -> None:
    is_list = hasattr(given, "__len__") and len(given) >= 2
    if not (is_list and all(hasattr(size, "__index__") and size >= 1 for size in given)):
        raise ValueError(f"sizes must list two or more counts, like [784, 10], not {given}.")


def dropout(chance: float) -> None:
    if not 0 <= chance < 1:
        raise ValueError(f"dropout is a chance, at least 0 and below 1, not {chance}.")
