"""The words on each side of a finding, by which a reader recognises its place."""

REACH = 60


def text_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The characters within reach before and after a range."""
    return text[max(start - REACH, 0) : start], text[end : end + REACH]


def whole_words(before: str, after: str) -> tuple[str, str]:
    """What ``text_around`` gave, without the word that may have been cut at either end."""
    return (
        f"…{before.partition(' ')[2]}" if len(before) == REACH else before,
        f"{after.rpartition(' ')[0]}…" if len(after) == REACH else after,
    )


def words_around(text: str, start: int, end: int) -> tuple[str, str]:
    return whole_words(*text_around(text, start, end))
