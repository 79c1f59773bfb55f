"""The manual says what the code does. ``python -m tests.test_docs`` rewrites the settings table."""

import re
from pathlib import Path

import click
import pytest

from docmile.cli import main
from docmile.settings import Settings, variable_name

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SETTINGS = ROOT / "docs" / "settings.md"
TABLE = re.compile(r"\| Variable \| Default \| Meaning \|\n(\|.*\n)+")


def settings_table():
    rows = ["| Variable | Default | Meaning |", "|---|---|---|"]
    for name, field in Settings.model_fields.items():
        if field.default_factory:
            default = "The user's data folder"
        else:
            default = "" if field.default in (None, ()) else f"`{str(field.default).lower()}`"
        rows.append(f"| `{variable_name(name)}` | {default} | {field.description} |")
    return "\n".join(rows) + "\n"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_settings_table_is_current():
    assert TABLE.search(SETTINGS.read_text("utf-8"))[0] == settings_table()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_settings_and_commands_exist(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:|#)([\w./-]+\.(?:md|png)|[./\w-]*LICENSE)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    for link, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", text):
        assert anchor in anchors(page.parent / link if link else page)
    known = {variable_name(name) for name in Settings.model_fields} | {"DOCMILE_TEST_DATA"}
    assert set(re.findall(r"\bDOCMILE_[A-Z_]*[A-Z]\b", text)) <= known
    for line in re.findall(r"(?:^|`|\$ )docmile ([a-z][^`#|\n]*)", text, re.MULTILINE):
        command, words = main, line.split()
        while isinstance(command, click.Group) and words and words[0].isalpha():
            command = command.commands[words.pop(0)]
        options = {name for parameter in command.params for name in parameter.opts} | {"--help"}
        assert set(re.findall(r"(?<![\w-])--[a-z-]+", line)) <= options, line


if __name__ == "__main__":
    SETTINGS.write_text(TABLE.sub(lambda _: settings_table(), SETTINGS.read_text("utf-8")), "utf-8")
