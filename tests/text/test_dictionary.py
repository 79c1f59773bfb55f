import pytest

from docmile.checks.proofreading.proofreader import Proofreader
from docmile.errors import Misconfigured


def test_a_folders_dictionary_replaces_the_bundled_one_for_its_language_only(tmp_path, proofreads):
    (tmp_path / "ca-valencia.aff").write_text("SET UTF-8\n")
    (tmp_path / "ca-valencia.dic").write_text("3\ncafé\nprenc\nbo\n", encoding="utf-8")
    proofreads("Prenc un [café→cafè] bo.")
    proofreads("Prenc un café bo.", dictionaries=tmp_path)
    assert Proofreader(tmp_path).is_word("colour", "en")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({}, "has no ca"),
        ({"ca.dic": "1\nmot\n"}, r"ca\.aff cannot be read"),
        ({"ca.dic": "<html>", "ca.aff": ""}, "not a Hunspell dictionary"),
    ],
)
def test_a_faulty_folder_is_explained(tmp_path, files, complaint):
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    with pytest.raises(Misconfigured, match=complaint):
        Proofreader(tmp_path).check(["Un mot o dos."])
