import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.checks.style.files import import_style
from docmile.checks.style.house_style import HouseStyle
from docmile.errors import BadInput, DocmileError
from docmile.messages import LANGUAGES

EXPECTED = HouseStyle.from_json(
    {
        "accepted": ["Docmile"],
        "preferred": [{"avoid": "link", "use": "enllaç", "note": "Curt, i nostre"}],
        "banned": ["sinergia"],
    }
)
BODY = "link;enllaç;Curt, i nostre\nsinergia;;\n;Docmile;\n"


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
        ("avoid;use\nlink;enllaç\n".encode("cp1252"), "", "Line 2 is not UTF-8"),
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
