"""Small pieces of sentences."""


def counted(number: int, one: str, many: str | None = None) -> str:
    if number == 1:
        return f"1 {one}"
    return f"{number:,} {many or one + 's'}"
