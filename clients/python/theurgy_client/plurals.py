"""A count with its noun in the singular or the plural."""


def pluralize(number: int, one: str, many: str | None = None) -> str:
    if number == 1:
        return f"1 {one}"
    return f"{number:,} {many or one + 's'}"
