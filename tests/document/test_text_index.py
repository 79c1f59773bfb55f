import random

from docmile.document.text_index import TextIndex


def test_the_index_finds_what_a_scan_finds():
    rng = random.Random(0)
    text = "".join(rng.choices("abcdefgh é", k=25_000))
    index = TextIndex(text)
    for _ in range(250):
        start = rng.choice([0, 255, 256, len(text) - 3, rng.randrange(len(text))])
        wanted = text[start : start + rng.choice([2, 6, 9, 300])] + rng.choice(["", "", "z"])
        assert list(index.starts(wanted)) == [
            n for n in range(len(text)) if text[n] == wanted[0] and text.startswith(wanted, n)
        ]
