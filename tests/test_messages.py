import ast
import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import docmile.errors
from docmile.messages import LANGUAGES, Notice, catalogue, in_browser

SOURCE = Path(docmile.__file__).parent
KEY = re.compile(r"[A-Z][A-Z_]+(\.\w+)?")


def fields(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


def test_every_message_has_three_languages_with_the_same_blanks():
    for key, wordings in catalogue().items():
        assert set(wordings) == set(LANGUAGES), key
        assert fields(wordings["ca"]) == fields(wordings["es"]) == fields(wordings["en"]), key


def test_no_key_is_defined_twice():
    files = (SOURCE / "messages").glob("*.toml")
    keys = Counter(key for path in files for key in tomllib.loads(path.read_text("utf-8")))
    assert [key for key, count in keys.items() if count > 1] == []


def notices_in_the_source():
    """Each call that makes a notice or an error from a literal key, with the details it gives."""
    makers = {
        "Notice",
        *(name for name, kind in vars(docmile.errors).items() if isinstance(kind, type)),
    }
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(str(key))], keywords) if (
                    name in makers and KEY.fullmatch(key)
                ):
                    yield key, {keyword.arg for keyword in keywords}


def test_every_notice_in_the_source_can_be_worded():
    notices = list(notices_in_the_source())
    assert len(notices) > 50
    for key, given in notices:
        assert key in catalogue()
        assert None in given or fields(catalogue()[key]["en"]) <= given, key


def test_details_stay_text_and_survive_storage():
    notice = Notice("BAD_SETTING.home", path="{cause}", cause="full")
    assert notice.code == "BAD_SETTING"
    assert "{cause} (full)" in Notice.from_json(notice.to_json()).text("ca")


def test_a_browser_is_never_shown_settings_commands_or_headers():
    token = in_browser.set(True)
    try:
        for key, wordings in catalogue().items():
            notice = Notice(key, **dict.fromkeys(fields(wordings["en"]), 1))
            for language in LANGUAGES:
                technical = r"DOCMILE_|API_KEY|/api/|docmile [a-z]|verifi(er|cador)"
                assert not re.search(technical, notice.text(language))
        refusal = Notice("BAD_REQUEST.field", field="model_tokens", problem="Too small")
        assert "model_tokens" not in refusal.text("ca")
    finally:
        in_browser.reset(token)


def test_every_wording_for_a_browser_stands_for_a_message():
    names = {name for key in catalogue() for name in (key.replace(".", "_"), key.partition(".")[0])}
    plain = {key.removeprefix("BROWSER.") for key in catalogue() if key.startswith("BROWSER.")}
    assert plain - names == {"SERVER_SETUP"}


def test_a_message_can_be_sent_whatever_it_quotes():
    assert "a?b" in Notice("UNKNOWN_CHECK", name="a\ud800b", known="").text().encode().decode()
