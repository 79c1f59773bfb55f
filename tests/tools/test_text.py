"""The two text shapes: anchors, scope and the steps of recovery."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile import limits
from docmile.edits import before_and_after
from docmile.errors import Refused, TooLarge
from docmile.tools import TOOLS, resolve, resolve_all, steps_tried
from tests.support.documents import MONO, document, para, run
from tests.support.tools import code_document, code_in, outline_of, refusal, resolved


def fix(find, replace, paragraph_id=1):
    return {"paragraph_id": paragraph_id, "find": find, "replace": replace}


def result(text, change, select=None, **options):
    read = document(*text.split("\n"))
    made = resolved(read.raw, change, select, **options)
    return before_and_after(read, made)[1], made.recovery


def test_both_shapes_are_written_and_undone(edit):
    rewrite = {"paragraph_id": 2, "original_text": "Adeu.", "new_text": "Fins aviat."}
    after = edit("El pressupost **es** alt.\n\nAdeu.", fix("es", "és"), rewrite)
    assert outline_of(after) == ["El pressupost és alt.", "Fins aviat."]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("fix it", "MISSING_FIELDS"),
        ({"paragraph_id": 1}, "MISSING_FIELDS"),
        ({"paragraph_id": 1, "find": "gat"}, "MISSING_FIELDS"),
        ({"new_text": "Hola"}, "MISSING_FIELDS"),
        (fix("", "gos"), "MISSING_FIELDS"),
        (fix("gat", "gos", True), "MISSING_FIELDS"),
        (fix("gat", ["gos"]), "MISSING_FIELDS"),
        ({"tool": "ast_edit", "paragraph_id": 1, "rename": "a", "code": "b"}, "MISSING_FIELDS"),
        ({"tool": ["shred"]}, "UNKNOWN_TOOL"),
        (fix("gat", "gos", 0), "UNKNOWN_PARAGRAPH"),
        (fix("gat", "gos", 3), "UNKNOWN_PARAGRAPH"),
        (fix("Adeu", "Hola"), "HALLUCINATION"),
        (fix("Ungat", "Un gos"), "HALLUCINATION"),
        (fix("gat", "gos"), "AMBIGUOUS"),
        (fix("Un gat", "Un gat"), "NO_CHANGE"),
        ({"paragraph_id": 2, "original_text": "Hola.", "new_text": "Ei."}, "STALE"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(change, code):
    assert refusal("Un gat i un altre gat.\n\nAdeu.", change).code == code


def test_nulls_and_unknown_keys_are_ignored():
    change = fix("gat", "gos", "1") | {"new_text": None, "tool": None, "diff": [], "arguments": {}}
    assert result("Un gat.", change) == ("Un gos.", ())


@pytest.mark.parametrize(
    ("text", "find", "replace", "expected"),
    [
        ("Un  gat negre.", "Un gat", "Un gos", "Un  gos negre."),
        ("Un gat negre.", " Un\n gat ", " Un\n gos ", "Un gos negre."),
        ("Sí,\tun gat.", "Sí , un gat", "Sí , un gos", "Sí,\tun gos."),
        ("Sí, clar.", "Sí , clar", "Sí home , clar", "Sí home, clar."),
        ("És molt  molt bo.", " molt molt", " molt", "És molt bo."),
        ("A l’area\vgran.", "l'area gran", "l'àrea gran", "A l’àrea\vgran."),
    ],
)
def test_white_space_is_normalised_and_the_documents_own_is_kept(text, find, replace, expected):
    assert result(text, fix(find, replace)) == (expected, ("whitespace",))


def test_an_exact_match_keeps_the_documents_apostrophe():
    assert result("A l’area.", fix("l'area", "l'àrea")) == ("A l’àrea.", ())


def test_a_quotation_across_paragraphs_is_found_by_structure():
    found = result("Un gat.\n\nUn gos.", fix("gat.\nUn gos", "gat.\nUn peix"))
    assert found == ("Un peix.", ("whitespace", "structure"))


def test_a_refusal_says_which_steps_were_tried():
    assert steps_tried(refusal("Un gat.", fix("gos", "peix"))) == ("whitespace", "structure")


def test_a_repeat_in_code_is_settled_by_its_syntax(edit):
    source, change = 'print("limit", limit)  # limit', fix("limit", "cap", 2)
    assert resolved(code_document(source), change).recovery == ("whitespace", "structure")
    assert code_in(edit(code_document(source), change)) == 'print("limit", cap)  # limit'


@pytest.mark.parametrize(
    ("find", "replace"),
    [
        ("if x:\n  y=1", "if x:\n  y=1\n  z = 2"),
        ("y=1", "y=1\nz = 2"),
    ],
)
def test_misquoted_code_is_replaced_at_its_real_indent(edit, find, replace):
    source = "def f(x):\n\tif x:\n\t\ty = 1"
    assert code_in(edit(code_document(source), fix(find, replace, 4))) == source + "\n\t\tz = 2"


def test_a_stray_space_does_not_choose_between_repeats_in_code():
    assert refusal(code_document("y = b * f(b)"), fix("b ", "c ", 2)).code == "AMBIGUOUS"


def test_a_stray_space_does_not_lead_into_a_longer_word():
    assert result("Quan cantes bé, es.", fix("es ", "és ")) == (
        "Quan cantes bé, és.",
        ("whitespace",),
    )


def test_every_occurrence_can_be_asked_for():
    assert result("dde tu i dde mi", fix("dde", "de"), every=True)[0] == "de tu i de mi"


@pytest.mark.parametrize(
    "change",
    [
        fix("gat", "gos"),
        fix("altre gat blanc", "altre gos blanc"),
        {"paragraph_id": 1, "new_text": "Un gat i un altre gos blanc."},
        {"paragraph_id": 1, "original_text": "altre gat", "new_text": "altre gos"},
    ],
)
def test_a_selection_settles_what_is_meant(change):
    after, _ = result("Un gat i un altre gat blanc.", change, select="altre gat")
    assert after == "Un gat i un altre gos blanc."


@pytest.mark.parametrize(
    "change",
    [
        fix("Un", "El"),
        fix("gat blanc", "gat negre"),
        fix("Adeu", "Hola", 2),
        {"paragraph_id": 1, "new_text": "El gat i un altre gos blanc."},
        {"tool": "delete_paragraph", "paragraph_id": 1},
    ],
)
def test_nothing_outside_a_selection_may_change(change):
    source = "Un gat i un altre gat blanc.\n\nAdeu."
    assert refusal(source, change, select="altre gat").code == "OUT_OF_SCOPE"


def test_a_paragraph_outside_the_selection_cannot_be_pulled_into_it():
    change = fix("gat.\nAdeu", "gat. Adeu")
    assert refusal("Un gat.\n\nAdeu.", change, select="Un gat.").code == "OUT_OF_SCOPE"


def test_a_prose_edit_leaves_code_alone():
    inline = document(para("Crida ", run("getName", MONO), " avui.")).raw
    assert refusal(inline, fix("getName", "get name"), prose=True).code == "CODE_PROTECTED"
    assert refusal(code_document("x = 1"), fix("1", "2", 2), prose=True).code == "CODE_PROTECTED"
    assert resolved(inline, {"paragraph_id": 1, "new_text": "Usa getName ara."}, prose=True)


def test_one_bad_change_does_not_sink_the_others():
    changes = [fix("gat", "gos"), None, fix("Un gat", "Un peix"), fix("negre", "blanc")]
    outcomes = resolve_all(document("Un gat negre."), changes)
    codes = [(n, o.refusal and o.refusal.code, bool(o.change)) for n, o in enumerate(outcomes, 1)]
    assert codes == [
        (1, None, True),
        (2, "MISSING_FIELDS", False),
        (3, "OVERLAP", False),
        (4, None, True),
    ]


def test_too_many_changes_are_an_error():
    with pytest.raises(TooLarge):
        resolve_all(document("Hola"), [{}] * (limits.CHANGES + 1))


@given(st.data())
def test_disturbed_white_space_never_moves_an_edit(data):
    gaps = st.sampled_from([" ", "  ", "\t", "\u00a0", " \v"])
    words = [f"w{n}" for n in range(6)]
    real, quoted = (data.draw(st.lists(gaps, min_size=6, max_size=6)) for _ in range(2))
    text = "".join(word + gap for word, gap in zip(words, real, strict=True))
    find = "".join(word + gap for word, gap in zip(words[1:5], quoted, strict=False)).strip()
    read = document(text)
    change = resolve(read, fix(find, find.replace("w3", "new")))
    assert before_and_after(read, change)[1] == text.replace("w3", "new")


FIELDS = sorted(
    {name for tool in TOOLS.values() for name in tool.arguments.model_fields} - {"tool"}
)
VALUES = st.sampled_from(
    ["x", "f", "A", "B", " ", "\n", "\ud800", "# A\n- x", "def f(): x", "(", "."]
)


@given(st.lists(st.fixed_dictionaries(dict.fromkeys(FIELDS, VALUES | st.none())), max_size=5))
def test_any_change_is_either_made_or_refused_with_a_message(drawn):
    code = para(run("def f(x): return x", MONO))
    read = document(para("A", style="HEADING_1"), "x f", [["", "B"], ["A", "x"]], code, "")
    changes = [
        fields | {"tool": tool, "paragraph_id": n, "level": 2, "before": n % 2, "kind": None}
        for fields in drawn
        for tool in TOOLS
        for n in (1, 2, 6, 7, 8)
    ]
    for outcome in resolve_all(read, changes):
        assert outcome.change.steps if outcome.change else outcome.refusal.text("ca").encode()


def test_repeats_of_a_quotation_are_counted_only_so_far():
    change = {"paragraph_id": 1, "find": "word", "replace": "term"}
    with pytest.raises(Refused, match=r"occurs 20\+ times"):
        resolve(document("word " * 500), change)
    assert resolve(document("sword " * 500 + "word"), change).span.start >= 3000
