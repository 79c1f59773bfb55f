import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile import limits
from docmile.checks.rule_ids import rule_ids
from docmile.checks.style.files import read_style
from docmile.checks.style.house_style import HouseStyle
from docmile.checks.style.sheet import SheetChoice
from docmile.errors import BadInput, DocmileError, TooLarge
from docmile.messages import LANGUAGES

EXPECTED = HouseStyle.from_json(
    {
        "accepted": ["Docmile"],
        "preferred": [{"avoid": "link", "use": "enllaç", "note": "Curt, i nostre"}],
        "banned": ["sinergia"],
    }
)
BODY = "link;enllaç;Curt, i nostre\nsinergia;;\n;Docmile;\n"


def import_style(data, name="", **choice):
    return read_style(data, name, SheetChoice(**choice)).style


def rules(style):
    preferred = [f"{entry.avoid}→{entry.use}" for entry in style.preferred]
    return [*preferred, *(f"-{b.term}" for b in style.banned), *(f"+{a}" for a in style.accepted)]


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "avoid;use;note\n" + BODY,
        "Forma incorrecta;Forma correcta;Observacions\n" + BODY,
        "TÉRMINO;Término preferido;Comentario (opcional)\n" + BODY,
        "Don't use;Use instead;Why\n" + BODY,
        "En lloc de;Escriu;Motiu\n" + BODY,
        "Replace;Replace with;Notes\n" + BODY,
        "\ufeffsep=;\r\n" + ("Evitar;Usar;Nota\n" + BODY).replace("\n", "\r\n"),
        "Glossari, versió 3;;\n;;\nEvitar;Usar;Nota\n;;\n" + BODY + ";;\n\n",
        "Glossari de la casa\n\n" + BODY,
        ("avoid;use;note\n" + BODY).replace(";", "\t"),
        'use,owner,avoid,note\nenllaç,Anna,link,"Curt, i nostre"\n,,sinergia\nDocmile\n',
        "avoid, use, note\nlink, enllaç, Curt, i nostre\nsinergia, -\nDocmile, Docmile\n",
        "1;link;enllaç;Curt, i nostre\n2;sinergia\n3;;Docmile\n",
        "term;status;use;note\nlink;;enllaç;Curt, i nostre\nsinergia;Banned\nDocmile;Accepted\n",
        "accepted;banned;avoid;use;note\nDocmile;;link;enllaç;Curt, i nostre\n;sinergia\n",
        'accepted = ["Docmile"]\nbanned = ["sinergia"]\n'
        '[[preferred]]\navoid = "link"\nuse = "enllaç"\nnote = "Curt, i nostre"\n',
        'accepted = ["Docmile"]\n[banned]\nsinergia = ""\n'
        '[preferred]\nlink = { use = "enllaç", note = "Curt, i nostre" }\n',
        json.dumps(EXPECTED.to_json()),
    ],
)
def test_one_style_saved_in_many_ways_reads_the_same(text):
    assert import_style(text.encode()) == EXPECTED


def test_a_cell_may_list_several_terms():
    style = import_style(b"avoid,use\nmail / e-mail,correu / missatge\n")
    assert [(entry.avoid, entry.use, entry.note) for entry in style.preferred] == [
        ("mail", "correu", "missatge"),
        ("e-mail", "correu", "missatge"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings_read_the_same(encoding):
    assert import_style(f"Evitar;Usar;Nota\r\n{BODY}".encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("row", "expected", "warned"),
    [
        ("Bru;Bru, S.L.", ["Bru→Bru, S.L."], False),
        ("nens;nens, nenes i joves", ["nens→nens, nenes i joves"], False),
        ("amics;amics / amigues", ["amics→amics / amigues"], False),
        (";Bru, S.L.", ["+Bru, S.L."], False),
        ("mail, e-mail;correu", ["mail→correu", "e-mail→correu"], True),
        ("però, cal;ara bé, cal", ["però, cal→ara bé, cal"], True),
        ("Ei, com va;", ["-Ei, com va"], True),
    ],
)
def test_a_comma_never_splits_a_replacement_and_a_doubtful_one_is_reported(row, expected, warned):
    read = read_style(f"avoid;use\n{row}".encode())
    assert (rules(read.style), bool(read.warnings)) == (expected, warned)


def test_columns_and_headings_may_be_chosen():
    data = b"Ours;Theirs;Who\npost;mail;Anna\n"
    assert rules(import_style(data, columns=["use", "avoid"], headings=True)) == ["mail→post"]
    assert rules(import_style(data, headings=False)) == ["Ours→Theirs", "post→mail"]


def test_a_first_row_that_is_taken_for_a_rule_is_quoted_unless_the_person_said_so():
    data = b"palabro,recambio\nmail,correo\n"
    (warning,) = read_style(data).warnings
    assert "line 1, “palabro, recambio”, is read as a rule" in warning.text()
    assert not read_style(data, "", SheetChoice(headings=False)).warnings


def test_a_term_that_looks_like_a_heading_does_not_hide_the_rows_above_it():
    assert rules(import_style(b"mail;post\nbad;wrong\n")) == ["mail→post", "bad→wrong"]


def test_an_oversized_glossary_is_refused_before_its_end_is_read(monkeypatch):
    monkeypatch.setattr(limits, "STYLE_TERMS", 10)
    with pytest.raises(TooLarge):
        import_style(b"avoid,use\n" + b"a,b\n" * 100 + b'"never closed')


def test_every_rule_in_the_manual_can_be_turned_off():
    tables = (Path(__file__).parents[2] / "docs" / "checks.md").read_text("utf-8")
    named = set(re.findall(r"`([a-z-]+)`", " ".join(re.findall(r"(?m)^\| `[^|]*", tables))))
    assert len(named) > 25
    assert named <= rule_ids()


def test_a_single_column_goes_by_its_heading():
    assert import_style(b"Paraules acceptades\nDocmile\n").accepted == ("Docmile",)
    assert import_style(b"Prohibido\nsinergia\n").banned == EXPECTED.banned


@pytest.mark.parametrize(
    ("data", "name", "said"),
    [
        (b"Docmile\nSinergia\n", "", "Line 1 could be a title"),
        (b"Term,Definition\nAPI,An interface\n", "", "Line 1: the headings"),
        (b"avoid,use\nlink,nexe\n\nLink,vincle\n", "", "Lines 2 and 4"),
        (b'avoid,use\na,b\n"link,nexe\nc,d\n', "", "Line 3 has a quotation mark"),
        (b"avoid,use\nlink,nexe,vincle\n", "", "Line 2 has more cells"),
        (b"avoid,use\nlink,ne\x00xe\n", "", "Line 2 holds an invisible"),
        (b"term,status\nlink,pending\n", "", "Line 2: “pending”"),
        (b"avoid,use\n" + b"a" * 300 + b",b\n", "", "Line 2 has a term of more"),
        (b"Castellano;Anglicismo\nCorreo;Mail\n", "", "may be headings"),
        (b"Do,Don't\nemail,e-mail\n", "", "may be headings"),
        (b"col1,col2\nmail,post\n", "", "may be headings"),
        (b"Nosaltres;Ells\ncorreu;mail\n", "", "may be headings"),
        (b"avoid,use\nmail,post\npost,mail\n", "", "replace each other"),
        (b"avoid,use\nmail,post\npost,letter\n", "", "another entry does not allow"),
        (b"avoid,use\nmail,post\npost,\n", "", "another entry does not allow"),
        (b'accepted = ["mail"]\nbanned = ["Mail"]', "", "both an accepted word"),
        (b'banned = ["mail"]\n[preferred]\nmail = "post"', "", "different things"),
        (b'[preferred]\nmail = "mail"', "", "with itself"),
        (b'disabled_rules = ["long-sentences"]', "", "mean “long-sentence”"),
        (b"PK\x03\x04", "terms.xlsx", "Save the sheet"),
        (b"avoid,use\n", "", "no terms"),
        (b"accepted = [Docmile]", "style.toml", "line 1"),
        (b'acepted = ["Docmile"]', "", "no “acepted”"),
        (b'accepted = "Docmile"', "", "must be a list"),
        (b'[preferred]\nlink = "nexe"\nnotes = "Breu"', "", "Move it above"),
        (b'[[preferred]]\navoid = "link"', "", "“preferred #1 use” is missing"),
    ],
)
def test_an_unclear_file_is_refused_with_the_place_and_the_remedy(data, name, said):
    with pytest.raises(BadInput) as refusal:
        import_style(data, name)
    assert said in str(refusal.value)
    assert all(refusal.value.notice.text(language) for language in LANGUAGES)


@given(st.lists(st.sampled_from([*';,"\n\r\t =[]{}é1', "avoid", "use", "note", "status", "term"])))
def test_any_file_gives_a_style_or_a_clear_error(pieces):
    try:
        style = import_style("".join(pieces).encode())
    except DocmileError as error:
        message = str(error)
    else:
        message = ""
        assert HouseStyle.from_json(style.to_json()) == style
    assert "\n" not in message
