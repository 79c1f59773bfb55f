from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.edits.rebase.align import align
from docmile.edits.sequences import common, surely_common

letters = st.text("abc", max_size=6)


def follow(old, new):
    """``new`` with brackets around where the bracketed part of ``old`` went, or None."""
    start, end = old.index("["), old.index("]") - 1
    old, new = (
        text.replace("|", "\n") + "\n" for text in (old.replace("[", "").replace("]", ""), new)
    )
    found = align(old, new).span(start, end)
    if found is None:
        return None
    last = found + end - start
    return f"{new[:found]}[{new[found:last]}]{new[last:-1]}".replace("\n", "|")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Un|la [casa] gran", "Nou|Un|la [casa] gran"),
        ("la [casa] gran", "ara la [casa] petita"),
        ("la [casa] gran i nova", "la [casa]|gran i nova"),
        ("A|Pendent|B|[Pendent]|C", "Z|A|B|[Pendent]|C"),
        ("Pendent|[Pendent]|Pendent", "Fet|[Pendent]|Pendent"),
        ("un [dos] tres quatre cinc|B|C|D", "B|C|D|un [dos] tres quatre cinc"),
        ("es diu que [es] fa", "és diu que [es] fa"),
        ("A|[euros termini]|B", "A|[euros termini]|termini juny|B"),
        ("A|[Pis A]|Pis B|C", "A|[Pis A]|Nou|C"),
        ("[Renda de gener]|Renda de febrer|B", "[Renda de gener]|Renda de febrer, paga|B"),
        ("A|[900]|B|C|Preu", "A|[900]|Nou|B|C|Preu de 900"),
    ],
)
def test_text_is_followed_through_edits_around_it(old, new):
    assert follow(old, new.replace("[", "").replace("]", "")) == new


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("la [casa] gran", "la caseta gran"),
        ("la ca[s]a gran", "la casal gran"),
        ("la [casa gran]", "la casa molt gran"),
        ("A|[Pendent]|Pendent|B", "A|Pendent|B"),
        ("A|[Pendent]|B", "A|Pendent|Pendent|B"),
        ("A|[La renda puja molt]|B", "A|La renda puja molt|La renda puja poc|B"),
        ("A|[juny obra]|B", "A|juny osbra juny obra llum|B"),
        ("A|[ve de la]|B", "A|ve de la casa i de la|B"),
        ("A|llum|[9]|B", "A|9|llum de la casa gran i nova|B"),
        ("A|[.]|B", "A|.|. i res més|B"),
        ("A|La renda és alta|Títol|B|[La] renda és alta", "A|Nom|La renda és alta i més"),
        ("A|[900]|B|C|D", "A|900|Nou|B|C|900 i escaig|D"),
        ("A|Preu|Objecte del pacte|[950]|B", "A|950|Objecte, del pacte|B"),
        ("A|Un pis|vora la [muntanya]", "A|Demà|dalt muntanya"),
        ("A|Títol|[un] altre text curt", "A|un text curt i més|Nova|un al"),
        ("A|[900]|Obra|B|C", "A|Nou|Obra|900|B|C"),
        ("Es paga al juny|[ ]", "Nou|Es paga|al juny| |Un altre|Ja paga al juny"),
        ("A|molt [molt] bé|B", "A|molt bé|B"),
        ("Obra|[Pendent]|Llum|Fet", "Obra|Fet|Llum|Pendent"),
        ("A|[, demà cal pagar]|B|C", "A|pis de cal pagar i res més|B|C|, demà cal pagar"),
        ("A|[Cal pagar la renda]|B|C", "A|Cal pagar la renda|Nou|B|C|Ja cal pagar la renda avui"),
        ("A|Cal pagar|[Cal] pagar|B", "A|Cal pagar|Cal pagar avui|B"),
        ("A|Cal pagar|[Cal] pagar|B", "A|Cal pagar avui|Cal pagar|B"),
        ("Pis B|euros la i [euros] la mes", "Pis B i res més|euros la mes"),
        ("A|obra pis i [soci]|obra llum", "A|obra pis i socii soci obra llum"),
        ("A|Joan Vila, soci, hi és [avui]|B|C", "A|Pere Mas no|B|C|Joan Vila, soci, hi és avui"),
        ("A|Renda|[975]|B", "A|975|Renda|B"),
        ("A|El pressupost [es] massa elevat|B", "A|Aquí no es parla mai de diners|B"),
    ],
)
def test_what_was_edited_or_could_be_in_two_places_is_lost(old, new):
    assert follow(old, new) is None


def test_repeated_paragraphs_are_followed_in_a_long_document():
    lines = ["Sempre la mateixa frase."] * 3000
    edited = ["Primera.", *lines[1:]]
    old, new = ("".join(f"{line}\n" for line in each) for each in (lines, edited))
    assert align(old, new).span(25 * 1500, 25 * 1500 + 6) == 25 * 1499 + len("Primera.\n")


def longest_alignments(old, new):
    for size in range(min(len(old), len(new)), -1, -1):
        found = [
            set(zip(left, right, strict=True))
            for left in combinations(range(len(old)), size)
            for right in combinations(range(len(new)), size)
            if all(old[i] == new[j] for i, j in zip(left, right, strict=True))
        ]
        if found:
            return found
    raise AssertionError


@given(letters, letters)
def test_sure_pairs_are_those_in_every_longest_alignment(old, new):
    alignments = longest_alignments(old, new)
    assert set(common(old, new)) in alignments
    assert set(surely_common(old, new)) == set.intersection(*alignments)
