import pytest

from docmile.checks.registry import checks_in
from docmile.checks.review import review
from docmile.checks.style.combining import with_personal
from docmile.checks.style.house_style import HouseStyle
from docmile.document import read_document
from docmile.importers.builders import document, paragraph, run
from docmile.messages import LANGUAGES
from tests.support.prose import prose

NO_STYLE = HouseStyle()
BODY = "This paragraph is long enough to be the body of a section."


def seen(*lines, style=NO_STYLE, checks=("proofreading", "style"), **options):
    """Each finding as ``text→replacement``, with a question mark if it is only a suggestion."""
    document = prose(*lines)
    return [
        f"{document.text_of(f.span)}→{f.replacement}{'' if f.sure else '?'}"
        for f in review(document, style, checks, **options).findings
    ]


def structure(*lines):
    document = prose(*lines)
    findings = review(document, NO_STYLE, ["structure"]).findings
    assert not any(finding.sure for finding in findings)
    assert all(f.notice.text(language) for f in findings for language in LANGUAGES)
    return [(f.rule, document.text_of(f.span), f.replacement) for f in findings]


def keys(*lines):
    return [finding.key for finding in review(prose(*lines), NO_STYLE).findings]


@pytest.mark.parametrize(
    "lines",
    [
        ["Call `recieve` when it is ready."],
        ["`recieve(x);`", "`return recieve`"],
        ["> We recieve the goods 3"],
        ["We ~~recieve ~~take the goods."],
        ["We rec~~ie~~eive the goods from ⟨Tom Recieve⟩."],
    ],
)
def test_code_contents_and_suggested_deletions_are_left_alone(lines):
    assert seen(*lines, BODY) == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["She said: “We will recieve it soon”. We recieve it."], ["?", ""]),
        (['He wrote "we will recieve it soon" and we recieve it.'], ["?", ""]),
        (
            ["“We will recieve it soon.", "Then the rest.” We recieve it."],
            ["?", ""],
        ),
        (
            ["Section 4 of the Act states:", "", "All shall recieve it.", "We recieve it."],
            ["?", ""],
        ),
        (["Article 12 provides as follows: all shall recieve it."], ["?"]),
        (['The 5" disks that we recieve are old.', "The plan says: we recieve it."], ["", ""]),
    ],
)
def test_other_peoples_words_get_suggestions_at_most(lines, expected):
    assert seen(*lines) == [f"recieve→receive{mark}" for mark in expected]


def test_an_unsupported_language_is_skipped_and_reported():
    french = "Nous avons décidé de reporter la réunion parce que les résultats ne sont pas prêts."
    result = review(prose(BODY, french), NO_STYLE)
    assert (result.findings, result.skipped) == ((), (2,))
    assert result.warning.code == "UNSUPPORTED_LANGUAGE"


def test_only_the_given_paragraphs_are_reported():
    assert seen("We recieve it.", "I beleive it.", paragraph_ids=[2]) == ["beleive→believe"]


def test_a_key_survives_moving_and_editing_and_holds_no_text():
    before = keys("We recieve the the goods on Monday.")
    assert keys(BODY, "As agreed, we recieve the the goods next week.") == before
    assert len(set(before)) == 2
    assert all(int(key, 16) for key in before)


def test_dismissed_findings_accepted_words_and_disabled_rules_are_left_out():
    line = "We recieve the the goods."
    dismissed = NO_STYLE.dismiss(keys(line)[:1])
    for style in (
        dismissed,
        HouseStyle(accepted=["recieve"]),
        HouseStyle(disabled_rules=["spelling"]),
    ):
        assert seen(BODY, line, style=style) == ["the the→the"]


STYLE = HouseStyle.from_json(
    {
        "preferred": [
            {"avoid": "mail", "use": "post", "note": "We are British."},
            {"avoid": "in order to", "use": "to"},
            {"avoid": "Github", "use": "GitHub"},
            {"avoid": "Acme", "use": "Acme Group"},
            {"avoid": "IT", "use": "computing"},
            {"avoid": "Usuari", "use": "Client"},
        ],
        "banned": ["synergy", "C++"],
    }
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mail came. Send mail or MAIL.", ["Mail→Post", "mail→post", "MAIL→POST"]),
        ("An e-mail, a mailbox, mail@example.com and https://example.com/mail.", []),
        ("We met in\u00a0order  to talk, in order.", ["in\u00a0order  to→to"]),
        ("GitHub, github and Github.", ["github→GitHub", "Github→GitHub"]),
        ("Acme Group bought Acme.", ["Acme→Acme Group"]),
        ("IT says it works.", ["IT→computing"]),
        ("Real synergy, in C++ and C.", ["synergy→None", "C++→None"]),
        ("We read the Daily Mail.", ["Mail→Post?"]),
        ("Cada usuari ho sap, i l’usuari paga.", ["usuari→client", "l’usuari→el client"]),
    ],
)
def test_house_terms_are_whole_words_and_keep_their_case(text, expected):
    assert seen(text, style=STYLE, checks=["style"]) == expected


def test_the_house_style_outranks_the_speller():
    style = HouseStyle(
        preferred=[{"avoid": "recieve", "use": "get"}, {"avoid": "x", "use": "beleive"}]
    )
    assert seen("We recieve it, I beleive.", style=style) == ["recieve→get"]


def test_a_user_adds_to_the_organisations_style_without_overturning_it():
    user = HouseStyle(
        preferred=[{"avoid": "Mail", "use": "letter"}, {"avoid": "post", "use": "mail"}],
        banned=["leverage"],
        notes="Be brief.",
    )
    merged = with_personal(STYLE, user).style
    assert merged.preferred == STYLE.preferred
    assert [entry.term for entry in merged.banned] == ["synergy", "C++", "leverage"]
    assert merged.notes == "Be brief."
    assert merged.fingerprint != STYLE.fingerprint
    assert HouseStyle.from_json(merged.to_json()) == with_personal(merged, user).style


@pytest.mark.parametrize(
    "personal",
    [
        {"disabled_rules": ["preferred-term", "banned-term"], "banned": ["real"]},
        {"preferred": [{"avoid": "teamwork", "use": "real synergy"}]},
        {"preferred": [{"avoid": "by mail", "use": "by email"}]},
        {"accepted": ["synergy", "mail"]},
    ],
)
def test_a_personal_style_cannot_hide_the_organisations_terms(personal):
    style = with_personal(STYLE, HouseStyle.from_json(personal)).style
    found = seen("We want real synergy and teamwork by mail.", style=style, checks=["style"])
    assert (found, style.accepted) == (["synergy→None", "mail→post"], ())


def test_headings_that_skip_a_level_stand_empty_or_are_only_bold():
    lines = ["# One", "### Deep", BODY, "## Bare", "", "# Two", "## Shown", "⟨image⟩"]
    lines += ["**Posing**", BODY, "**Mind this.**", BODY, "**Ann Lee**", "Director"]
    assert [found[:2] for found in structure(*lines)] == [
        ("skipped-level", "Deep"),
        ("empty-section", "Bare"),
        ("bold-heading", "Posing"),
    ]


@pytest.mark.parametrize(
    "placeholder",
    [
        "{{client}}",
        "[insert date]",
        "[NOM DEL CLIENT]",
        "[lloc]",
        "[city]",
        "TBD",
        "XXX",
        "xx/xx/2027",
        "???",
        "TODO",
    ],
)
def test_a_leftover_placeholder_is_found(placeholder):
    assert structure(f"It is for {placeholder}") == [("placeholder", placeholder, None)]


@pytest.mark.parametrize(
    "text",
    [
        "TODO EL PERSONAL LO SABE TODO",
        "El XXX Congrés del segle XX [3] [sic] [...] [RFC2119]. Really???",
        "They re-sign or resign, for four hours. Polish the polish. Porta-la.",
        "Monday, 1 March 2027, Friday 4/2/2027 and Thursday 4/2/2027.",
        "Monday 2 March, in some year.",
    ],
)
def test_what_only_resembles_a_fault_of_structure_is_not_one(text):
    assert structure(text) == []


def test_a_very_long_sentence_is_pointed_out():
    long = "It goes " + "on and " * 25 + "on."
    assert structure(f"Short. {long} Short.") == [("long-sentence", long, None)]


@pytest.mark.parametrize(
    ("text", "rarer", "usual"),
    [
        ("E-mail me, or email her an email.", "E-mail", "Email"),
        ("The colour of the color is a color.", "colour", "color"),
        ("We organise and they organize.", "organize", "organise"),
        ("On GitHub, or on Github.", "Github", "GitHub"),
        ("La Núria ho sap, i la Núria ho diu a la Nuria.", "Nuria", "Núria"),
    ],
)
def test_the_rarer_of_two_spellings_is_pointed_out(text, rarer, usual):
    assert structure(text) == [("two-spellings", rarer, usual)]


@pytest.mark.parametrize(
    ("text", "written", "right"),
    [
        ("Dilluns, 1 d'abril de 2027.", "Dilluns", "Dijous"),
        ("El miercoles 2 de marzo del 2027.", "miercoles", "martes"),
        ("On Friday, March 2nd, 2027.", "Friday", "Tuesday"),
        ("On 2027-03-02 (Monday).", "Monday", "Tuesday"),
        ("We meet on Friday ⟨Mar 2, 2027⟩.", "Friday", "Tuesday"),
        ("El divendres 4/2/2027.", "divendres", "dijous"),
        ("Written on 20 February 2027. We meet on Monday 2 March.", "Monday", "Tuesday"),
    ],
)
def test_a_weekday_that_does_not_match_its_date_is_pointed_out(text, written, right):
    assert structure(text) == [("weekday", written, right)]


def test_structure_findings_on_recorded_documents_lie_within_their_text(recorded):
    document = read_document(recorded)
    for finding in review(document, STYLE, ["style", "structure"]).findings:
        assert document.text_of(finding.span).strip()
        assert finding.span.end <= len(document[finding.span.paragraph_id].text)
        assert finding.span.paragraph_id not in document.code_ids


def test_keys_stay_those_that_released_dismissals_are_stored_by():
    lines = (
        "Monday 2 March 2027: we recieve the the goods from {{client}}.",
        "It goes " + "on and " * 25 + "on.",
    )
    assert keys(*lines) == [
        "f94943e75d0630c52a1d",
        "ec0bf564ffd7e4088851",
        "af695753ad413749bf8d",
        "e29a46b1cc479beaa783",
        "b77a311641135369cfa7",
    ]


def test_a_new_file_in_a_checks_folder_is_a_check(tmp_path, monkeypatch):
    (tmp_path / "echo.py").write_text("""
from docmile.checks.finding import Finding
from docmile.messages import Notice

def check(given):
    first, last = given.document.paragraphs
    yield Finding("echo", "structure", last.span, Notice("EMPTY_SECTION"), related=(first.span,))
""")
    monkeypatch.setattr("docmile.checks.structure.__path__", [str(tmp_path)])
    monkeypatch.setattr("docmile.checks.review.checks_in", checks_in.__wrapped__)
    document = prose(BODY, BODY)
    [found] = review(document, NO_STYLE, ["structure"]).findings
    assert (found.rule, found.check, found.related) == ("echo", "structure", (document[1].span,))
    assert review(document, NO_STYLE.dismiss([found.key]), ["structure"]).findings == ()


def test_a_raised_note_mark_is_no_part_of_its_word():
    raised = {"baselineOffset": "SUPERSCRIPT"}
    runs = [run("We recieve the report", {}), run("b", raised), run(" on Monday.", {})]
    noted = read_document(document("Notes", [paragraph(runs)], {}))
    assert [finding.replacement for finding in review(noted, NO_STYLE).findings] == ["receive"]
