import re

import pytest

from docmile.checks.style.house_style import HouseStyle
from docmile.errors import DocmileError
from docmile.service.apply import accept
from docmile.service.stats import stats
from docmile.service.style import dismiss, set_style
from docmile.service.undo import undo
from tests.support.assistant import long_markdown
from tests.support.editing import codes
from tests.support.models import Fails, Says, uses


def fix(find, replace, id_=1):
    return {"paragraph_id": id_, "find": find, "replace": replace}


def rewrite(text, id_=1):
    return {"paragraph_id": id_, "new_text": text}


@pytest.fixture
def judged(model_desk, model_server):
    """The result when a model gives these changes, also if it is asked again."""

    def judge(text, instruction, *changes, **options):
        model_server.default = {"changes": list(changes)}
        return model_desk(text).ask(instruction, **options)

    return judge


@pytest.mark.parametrize("family", ["gemini", "openai"])
def test_an_everyday_fix_is_one_read_one_model_call_and_one_write(
    model_desk, model_server, google, family
):
    desk = model_desk("El pla **dde** mobilitat.", family)
    model_server.queue({"changes": [fix("pla dde", "pla de") | {"reason": "typo"}]})
    result = desk.ask("Corregeix les faltes", apply=True)
    assert (google.kinds(), result.usage.calls) == (["read", "write"], 1)
    assert desk.texts == ["El pla de mobilitat."]


@pytest.mark.parametrize(
    ("text", "find", "replace"),
    [
        ("El pla dde mobilitat.", "dde", "de"),
        ("Pinta els casa grans.", "els casa", "les cases"),
        ("Cal revisar revisar el pla.", "revisar revisar", "revisar"),
        ("No no vindrà avui.", "No no", "No"),
        ("Hi ha dos cases velles.", "dos cases", "dues cases"),
        ("Vindrà el 3 de marc.", "marc", "març"),
        ("I dont know it.", "dont", "don't"),
        ("La casa de Marta es gran.", "Marta es", "Marta és"),
        ("Ell dóna la mà a la noia.", "dóna", "dona"),
        ("La historia de la ciutat.", "historia", "història"),
    ],
)
def test_small_fixes_pass(judged, text, find, replace):
    result = judged(text, "Corregeix", fix(find, replace))
    assert (len(result.changes), result.rejected, result.warnings) == (1, [], [])


@pytest.mark.parametrize(
    ("text", "find", "replace"),
    [
        ("Vindrem el mes de març.", "el mes de", "el més de"),
        ("La dona canta a la plaça.", "La dona", "La dóna"),
        (
            "Hi ha molta gent. " * 40 + "Pren un te verd." + " Ja ho saps." * 40,
            "te verd",
            "té verd",
        ),
    ],
    ids=["unsettled", "abolished", "in a long paragraph"],
)
def test_a_doubtful_catalan_diacritic_is_a_suggestion_and_never_a_fix(judged, text, find, replace):
    result = judged(text, "Corregeix", fix(find, replace))
    assert (result.changes, codes(result.rejected)) == ([], ["DOUBTFUL_DIACRITIC"])
    assert [(h.severity, h.replacement) for h in result.highlights] == [("suggestion", replace)]


def test_a_new_section_is_not_held_to_a_selection_left_over_from_something_else(judged):
    section = {"tool": "upsert_section", "heading": "Riscos", "markdown": "Cap."}
    text, instruction = "# Pla\n\nHola món.\n\nAdeu.", "Escriu un nou apartat sobre riscos"
    result = judged(text, instruction, section, selection="Hola")
    assert (len(result.changes), result.requires_confirmation) == (1, True)


FACTS = "The cat did not pay 1,500 on Monday, as example.org/a says of three bills."


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"paragraph_id": 1, "find": "cat"}, "MISSING_FIELDS"),
        ("nonsense", "MISSING_FIELDS"),
        (fix("cat", "cot", 9), "UNKNOWN_PARAGRAPH"),
        (fix("dog", "dot"), "HALLUCINATION"),
        (fix("cat", "a very large animal indeed"), "LENGTH_CHANGE"),
        (fix("1,500", "1,600"), "FACT_CHANGED"),
        (fix("did not pay", "did pay"), "FACT_CHANGED"),
        (fix("Monday", "Sunday"), "FACT_CHANGED"),
        (fix("three", "four"), "FACT_CHANGED"),
        (fix("org/a", "org/b"), "FACT_CHANGED"),
        (fix("cat", "{{1}}"), "LEAKED_MARKER"),
        (fix("cat", "⟦SELECCIONAT⟧cat"), "LEAKED_MARKER"),
        ({"tool": "delete_paragraph", "paragraph_id": 1}, "WRONG_TOOL"),
    ],
)
def test_a_bad_fix_is_rejected_and_does_not_sink_a_good_one(judged, change, code):
    result = judged(f"{FACTS}\n\nIt is teh end.", "Fix it", change, fix("teh", "the", 2))
    assert codes(result.rejected) == [code]
    assert [change.replace for change in result.changes] == ["the"]


@pytest.mark.parametrize(
    "filler",
    [
        "[la resta igual]",
        "(el resto sin cambios)",
        "[...]",
        "… rest unchanged",
        "The rest of the text remains the same.",
    ],
)
def test_filler_in_place_of_text_is_rejected_and_nothing_is_written(
    model_desk, model_server, filler
):
    desk = model_desk("Primer paràgraf del text.\n\nSegon paràgraf.\n\nTercer paràgraf.")
    model_server.queue({"changes": [rewrite(f"El primer paràgraf.\n{filler}")]})
    result = desk.ask("Reescriu el text", apply=True, confirm=True)
    assert codes(result.rejected) == ["FILLER"]
    assert desk.untouched


def test_only_the_selected_sentence_of_ten_paragraphs_may_change(model_desk, model_server):
    desk = model_desk(
        "\n\n".join(f"Inici {n}. La frase **clau** és la {n}. Final." for n in range(1, 11))
    )
    changes = [
        rewrite("Res.", 4),
        fix("Final", "Fi", 5),
        {"tool": "upsert_section", "heading": "Tot", "markdown": "Res."},
        rewrite("Inici 5. La frase clau és sempre la 5. Final.", 5),
    ]
    model_server.queue({"changes": changes})
    result = desk.ask("Millora-ho", selection="La frase clau és la 5.", apply=True)
    assert re.findall(r"^\{\{(\d+)\}\}", model_server.calls[0].input, re.M) == list("34567")
    assert codes(result.rejected) == ["OUT_OF_SCOPE"] * 3
    assert desk.texts[4] == "Inici 5. La frase clau és sempre la 5. Final."
    undo(desk.caller, desk.id)
    assert desk.snapshot() == desk.original


def test_a_repeated_non_word_is_fixed_everywhere_with_a_warning(judged):
    result = judged("El pis dde dalt i el dde baix.", "Corregeix", fix("dde", "de"))
    assert (codes(result.warnings), result.usage.calls) == (["NOT_UNIQUE"], 1)
    assert sum(part.kind == "delete" for part in result.changes[0].diff) == 2


def test_a_repeated_word_is_asked_about_once_and_then_rejected(judged, model_server):
    result = judged("Ell te un te verd.", "Corregeix", fix("te", "té"))
    assert (codes(result.rejected), result.changes) == (["AMBIGUOUS"], [])
    assert len(model_server.calls) == 2
    assert "AMBIGUOUS" in model_server.calls[1].input


def test_the_retry_is_reported_and_measured(model_desk, model_server):
    desk = model_desk("Ell te un te verd.")
    model_server.queue({"changes": [fix("te", "té")]}, {"changes": [fix("Ell te", "Ell té")]})
    result = desk.ask("Corregeix", apply=True)
    assert (result.rejected, result.changes[0].recovery[-1]) == ([], "retry")
    assert desk.texts == ["Ell té un te verd."]
    assert stats(desk.caller.db, 1).tools[0].recovered == 1


def test_a_failed_retry_keeps_the_changes_that_passed(model_desk, model_server):
    model_server.queue({"changes": [fix("dde", "de"), fix("gos", "gat")]}, Fails(401))
    result = model_desk("El pla dde mobilitat.").ask("Corregeix")
    assert (len(result.changes), codes(result.rejected)) == (1, ["HALLUCINATION"])


@pytest.mark.parametrize(
    ("instruction", "percent", "outcome"),
    [
        ("Amplia-ho", 105, "rejected"),
        ("Amplia-ho", 200, "passed"),
        ("Amplia-ho", 320, "rejected"),
        ("Millora-ho", 60, "warned"),
        ("Millora-ho", 130, "passed"),
        ("Millora-ho", 150, "warned"),
        ("Simplifica-ho", 30, "warned"),
        ("Simplifica-ho", 50, "passed"),
        ("Simplifica-ho", 120, "warned"),
        ("Tradueix-ho", 160, "passed"),
        ("Reescriu-ho", 20, "passed"),
        ("Modifica el text", 400, "passed"),
    ],
)
def test_each_task_has_its_length_limits(judged, instruction, percent, outcome):
    result = judged(
        "casa " * 19 + "casa.",
        instruction,
        rewrite("piso " * (percent // 5 - 1) + "pisos"),
    )
    expected = {
        "rejected": (["LENGTH_CHANGE"], []),
        "warned": ([], ["LENGTH_CHANGE"]),
        "passed": ([], []),
    }
    assert (codes(result.rejected), codes(result.warnings)) == expected[outcome]


@pytest.mark.parametrize(
    ("instruction", "new", "warnings"),
    [
        (
            "Millora-ho",
            "El cost és de 1.700 euros per 20 dies.",
            ["FACT_INVENTED", "FACT_LOST", "MEANING_CHANGED"],
        ),
        ("Tradueix-ho a l'anglès", "The cost is 1,500 euros for 20 days.", []),
        ("Canvia 1.500 per 1.600", "Costa 1.600 euros durant 20 dies.", []),
        ("Canvia 1.500 per 1.600", "Costa 900 euros durant 20 dies.", ["FACT_INVENTED"]),
        ("Afegeix-hi el cost anterior", "Costa 1.500 euros, i no 900, durant 20 dies.", []),
        (
            "Afegeix-hi el cost anterior",
            "Costa 1.500 euros, i no 90, durant 20 dies.",
            ["FACT_INVENTED"],
        ),
        ("Actualitza el cost a 1.600", "Costa 1.600 euros durant 20 dies.", []),
        (
            "Canvia 1.500 per 1.600",
            "Costa 1.600 euros durant 25 dies.",
            ["FACT_INVENTED", "FACT_LOST"],
        ),
    ],
)
def test_figures_may_change_only_as_the_instruction_says(judged, instruction, new, warnings):
    result = judged(
        "Costa 1.500 euros durant 20 dies.\n\nAbans en costava 900.", instruction, rewrite(new)
    )
    assert codes(result.warnings) == warnings


def test_a_name_warns_on_a_fix_and_is_dropped_from_error_highlights(model_desk, model_server):
    desk = model_desk("Ho va dir en Xirgu ahir dde matí.")
    marks = [
        {"paragraph_id": 1, "text_to_highlight": text, "severity": "error", "comment": "Falta."}
        for text in ("Xirgu", "dde", "inventat")
    ]
    model_server.queue({"changes": [fix("en Xirgu", "en Xirga")]}, {"highlights": [*marks, 7]})
    fixed = desk.ask("Corregeix", apply_fixes=True)
    assert (codes(fixed.warnings), fixed.applied) == (["PROPER_NOUN", "MEANING_CHANGED"], [])
    pointed = desk.ask("Veus faltes?")
    assert ([h.text_to_highlight for h in pointed.highlights], pointed.rejected) == (["dde"], [])


def test_quoted_speech_gets_a_suggestion_at_most(judged):
    result = judged("Va dir: «Aixo no es veritat del tot».", "Corregeix", fix("no es", "no és"))
    assert result.changes == []
    assert [(h.text_to_highlight, h.severity) for h in result.highlights] == [
        ("no es", "suggestion")
    ]


def test_the_house_style_reaches_the_prompt_and_the_validator(model_desk, model_server):
    desk = model_desk("El workflow del client es lent i dde pagament.")
    style = {
        "accepted": ["workflow"],
        "preferred": [{"avoid": "client", "use": "usuari"}],
        "notes": "Tracta de vós.",
    }
    set_style(desk.caller, "personal", HouseStyle.from_json(style))
    mark = {"paragraph_id": 1, "text_to_highlight": "dde", "severity": "error", "comment": "Falta."}
    model_server.queue({"highlights": [mark]})
    shown = desk.ask("Veus faltes?").highlights
    assert [found.text_to_highlight for found in shown] == ["del client", "dde"]
    assert "Tracta de vós." in model_server.calls[0].input
    dismiss(desk.caller, [found.key for found in shown])
    model_server.queue(
        {"changes": [fix("workflow", "worflow"), fix("dde", "de"), fix("es lent", "és lent")]}
    )
    result = desk.ask("Corregeix")
    assert (codes(result.rejected), len(result.changes)) == (["ACCEPTED_WORD", "DISMISSED"], 1)


def test_a_translation_keeps_formatting_through_tags(model_desk, model_server):
    desk = model_desk("Una casa **blanca** i vella.\n\nUn gos **negre**.")

    def translate(call):
        (tag,) = set(re.findall(r"<(\w+)>(?:blanca)", call.input))
        return {
            "changes": [
                rewrite(f"A <{tag}>white</{tag}> old house."),
                rewrite("A <b1>black dog.", 2),
            ]
        }

    model_server.default = translate
    result = desk.ask("Tradueix-ho a l'anglès", apply=True)
    assert codes(result.rejected) == ["BAD_TAGS"]
    line = next(iter(desk.snapshot().values()))[0]
    assert "".join(letter for letter, style in line.characters if style.get("bold")) == "white"


def test_a_rewrite_waits_for_confirmation(model_desk, model_server):
    desk = model_desk("Ei, què tal?")
    model_server.queue({"changes": [rewrite("Benvolguda senyora,")]})
    result = desk.ask("Fes-ho més formal", apply=True)
    assert (result.requires_confirmation, model_server.calls[0].temperature) == (True, 0.7)
    assert desk.untouched
    accept(desk.caller, result.proposal_id)
    assert desk.texts == ["Benvolguda senyora,"]


def test_emptying_a_paragraph_waits_for_confirmation(judged):
    assert (
        judged("Un.\n\nDos.", "Treu la paraula final", rewrite("", 2), apply=True).edit_id is None
    )


def test_a_follow_up_finds_the_text_that_was_just_rewritten(model_desk, model_server):
    desk = model_desk("Abans. Una frase molt i molt llarga. Després.\n\nUn altre paràgraf.")
    model_server.queue(
        {"changes": [rewrite("Abans. Una frase prou llarga, sí. Després.")]}, {"changes": []}
    )
    first = desk.ask("Millora-ho", selection="Una frase molt i molt llarga.", apply=True)
    desk.ask("més curt", conversation_id=first.conversation_id)
    assert "⟦SELECCIONAT⟧Una frase prou llarga, sí.⟦/SELECCIONAT⟧" in model_server.calls[1].input


def test_a_new_section_is_asked_for_once_however_long_the_document(model_desk, model_server):
    desk = model_desk(long_markdown(8))
    section = {"tool": "upsert_section", "heading": "Riscos", "markdown": "Cap."}
    model_server.queue(Fails(400, "No tools here."), {"changes": [section]})
    result = desk.ask("Escriu un nou apartat sobre riscos", apply=True, confirm=True)
    assert '1. {"tool": "upsert_section"' in model_server.calls[1].input
    assert result.usage.calls == 2
    assert codes(result.warnings) == ["NO_FUNCTION_CALLING", "PARTIAL_CONTEXT"]
    assert desk.texts[-2:] == ["Riscos", "Cap."]


CODE = "La funció suma el total.\n\n```\ndef add(total, n):\n    return total + n\n```"


def test_a_code_instruction_gets_the_code_tools_first(model_desk, model_server):
    desk = model_desk(CODE)
    model_server.queue(
        {"changes": [{"tool": "ast_edit", "paragraph_id": 2, "rename": "total", "to": "acc"}]}
    )
    desk.ask("Reanomena la variable total a acc", apply=True)
    sent = model_server.calls[0].input
    assert sent.index("⟦STRUCTURE⟧") < sent.index('1. {"tool": "ast_edit"')
    assert desk.texts[0] == "La funció suma el total."
    assert "return acc + n" in desk.texts[2]


@pytest.mark.parametrize(
    "instruction", ["Corregeix les faltes", "Millora el text", "Canvia total per tot"]
)
def test_prose_tasks_leave_code_alone(judged, instruction):
    assert codes(judged(CODE, instruction, fix("total", "tot", 3)).rejected) == ["CODE_PROTECTED"]


def test_escaped_text_comes_back_as_it_was(model_desk, model_server):
    desk = model_desk("Omple {{1}} i ⟦això⟧ ara.")
    model_server.queue(
        lambda call: {
            "changes": [rewrite(re.search(r"\{\{1\}\} (.*) ara", call.input)[1] + " avui.")]
        }
    )
    desk.ask("Millora-ho", apply=True)
    assert desk.texts == ["Omple {{1}} i ⟦això⟧ avui."]


def test_a_typo_on_the_last_page_is_found_and_an_unread_part_is_named(model_desk, model_server):
    desk = model_desk(long_markdown(30, last="La fi dde tot."))

    def reply(call):
        if "Capítol 1\n" in call.input:
            return Says('{"changes": [', ending="cut_off")
        return {"changes": [fix("dde", "de", 212)] if "dde" in call.input else []}

    model_server.default = reply
    result = desk.ask("Corregeix les faltes")
    assert [change.paragraph_id for change in result.changes] == [212]
    assert (codes(result.warnings), result.used_full_context) == (["PART_UNREAD"], False)
    assert "1 a " in result.warnings[0].message


def test_one_enormous_paragraph_is_rewritten_part_by_part(model_desk, model_server):
    desk = model_desk(
        " ".join(f"La frase {n} és vella." for n in range(300)),
        context_threshold=1000,
        context_budget=3000,
    )

    def reply(call):
        shown = re.search(r"^\{\{1\}\} (.*)$", call.input, re.M)[1].replace("⟦…⟧", "")
        return {"changes": [rewrite(shown.replace("vella", "antiga"))]}

    model_server.default = reply
    result = desk.ask("Millora el text", apply=True)
    assert result.rejected == []
    assert desk.texts == [" ".join(f"La frase {n} és antiga." for n in range(300))]


@pytest.mark.parametrize("broken", ["no és JSON", {"canvis": []}, {"changes": "cap"}])
def test_a_reply_that_stays_invalid_is_an_error_with_nothing_written(
    model_desk, model_server, broken
):
    desk = model_desk()
    model_server.default = broken
    with pytest.raises(DocmileError) as raised:
        desk.ask("Corregeix", apply=True)
    assert (raised.value.code, len(model_server.calls)) == ("MODEL_INVALID_JSON", 2)
    assert desk.untouched


def test_changes_in_a_reply_to_a_review_are_ignored(judged):
    result = judged("El pla dde mobilitat.", "Veus faltes?", fix("dde", "de"), apply=True)
    assert (result.changes, result.edit_id) == ([], None)


def test_a_section_that_the_model_did_not_see_cannot_be_replaced(judged):
    change = {"tool": "upsert_section", "heading": "Capítol 4", "markdown": "Res."}
    result = judged(long_markdown(8), "Escriu un nou apartat sobre riscos", change)
    assert codes(result.rejected) == ["OUT_OF_SCOPE"]


def test_tags_never_reach_the_document_through_another_tool(model_desk, model_server):
    desk = model_desk("# Pla\n\nUna casa **blanca**.")
    change = {"tool": "upsert_section", "heading": "Pla", "markdown": "Una llar <b1>blanca</b1>."}
    model_server.queue({"changes": [change]})
    desk.ask("Reescriu-ho", apply=True, confirm=True)
    assert desk.texts == ["Pla", "Una llar blanca."]


def test_an_empty_document_can_be_written_into(model_desk, model_server):
    desk = model_desk("")
    model_server.queue(uses("rewrite", paragraph_id=1, new_text="Bon dia."), "Fet.")
    desk.ask("Escriu una salutació", apply=True, confirm=True)
    assert desk.texts == ["Bon dia."]


@pytest.mark.parametrize(
    ("instruction", "temperature"),
    [
        ("Corregeix", 0),
        ("Veus faltes?", 0.1),
        ("Modifica la data", 0.1),
        ("Tradueix-ho", 0.3),
        ("Simplifica-ho", 0.4),
        ("Millora-ho", 0.5),
        ("Amplia-ho", 0.5),
    ],
)
def test_each_task_is_one_call_at_its_own_temperature(
    judged, model_server, instruction, temperature
):
    judged("Un text.", instruction)
    assert [call.temperature for call in model_server.calls] == [temperature]


def test_a_listener_that_raises_stops_the_calls(model_desk, model_server):
    def leave(event):
        if event.type == "progress" and event.done:
            raise ConnectionAbortedError

    desk = model_desk(long_markdown(30), model_parallelism=1, context_budget=4000)
    model_server.default = {"changes": []}
    with pytest.raises(ConnectionAbortedError):
        desk.ask("Corregeix", leave)
    assert len(model_server.calls) < 20
    assert stats(desk.caller.db, 1).tasks[0].input_tokens > 0


@pytest.mark.parametrize(
    ("instruction", "waits"), [("Increase the budget to 900", True), ("Make it a heading", False)]
)
def test_formatting_that_was_not_asked_for_waits_for_confirmation(judged, instruction, waits):
    heading = {"tool": "set_heading_level", "paragraph_id": 1, "level": 2}
    result = judged("The budget is 500.", instruction, heading, apply=True)
    assert (result.edit_id is None) is waits
    assert codes(result.changes[0].warnings).count("FORMAT_UNASKED") == waits


def test_a_text_is_not_called_clean_when_its_highlights_could_not_be_placed(
    model_desk, model_server
):
    remark = {"paragraph_id": 1, "text_to_highlight": "they is", "severity": "error", "comment": ""}
    model_server.queue({"highlights": [remark]})
    result = model_desk("# Desks\n\nNow they is here.").ask("Any mistakes?")
    assert (result.highlights, codes(result.warnings)) == ([], ["HIGHLIGHTS_MISPLACED"])
    assert "may still have faults" in result.answer


@pytest.mark.parametrize(("id_", "refusals"), [(1, ["HALLUCINATION"]), (2, [])])
def test_a_rewording_under_a_neighbours_id_is_refused(judged, id_, refusals):
    text = "Pack everything into boxes by Friday.\n\nThe notice is signed by the office manager."
    new = rewrite("This notice is signed by our office manager.", id_)
    assert codes(judged(text, "Improve the document", new).rejected) == refusals
