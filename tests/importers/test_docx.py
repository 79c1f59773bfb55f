import io
import random
import zipfile
from pathlib import Path

import pytest

from docmile import limits
from docmile.document.pending import standing_text, suggested_text
from docmile.errors import DocmileError
from docmile.service.files import read_file
from docmile.text.clauses import read_clauses

CONTRACT = Path(__file__).with_name("contract.docx")
NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def altered(folder, **parts):
    """The contract with some of the files under ``word/`` replaced."""
    path = folder / "altered.docx"
    with zipfile.ZipFile(CONTRACT) as source, zipfile.ZipFile(path, "w", 8) as copy:
        for name in source.namelist():
            replaced = parts.get(name.removeprefix("word/").removesuffix(".xml"))
            copy.writestr(name, replaced or source.read(name))
    return path


def body(content):
    return f"<w:document {NAMESPACE}><w:body>{content}</w:body></w:document>"


def code_of(path):
    with pytest.raises(DocmileError) as raised:
        read_file(path)
    return raised.value.notice.key


def test_a_file_from_libreoffice_keeps_its_structure():
    document = read_file(CONTRACT)
    kinds = {p.text.strip(): p.kind for p in document.paragraphs}
    assert [kinds[text] for text in ("Contracte de jardineria", "Preu", "Regar.")] == [
        "title",
        "heading",
        "list_item",
    ]
    assert (kinds["Segons el plec."], kinds["Expedient 12"]) == ("footnote", "footer")
    assert [p.text for p in document.paragraphs].count("Signatura pendent") == 1
    labels = [clause.label for clause in read_clauses(document)]
    assert labels == ["Clàusula 1.", "a)", "b)", "Clàusula 2.", "2.1", "2.2", "a)"]
    prose = document[3]
    assert prose.text == "El servei inclou⟨footnote 1⟩ les tasques de la guia:"
    assert [run.text for run in prose.runs if run.style.get("bold")] == ["inclou"]
    assert [run.text for run in prose.runs if "link" in run.style] == ["guia"]


def test_merged_cells_keep_their_columns():
    (table,) = read_file(CONTRACT).tables.values()
    assert [[cell[0].text for cell in row] for row in table] == [
        ["Concepte", "", "Import"],
        ["Parc", "Reg", "1.200"],
        ["", "Poda", "800"],
    ]
    assert (table[0][0][0].cell.column_span, table[1][0][0].cell.row_span) == (2, 2)


def test_tracked_changes_are_pending_suggestions():
    (item,) = [p for p in read_file(CONTRACT).paragraphs if "terminis" in p.text]
    assert (standing_text(item), suggested_text(item)) == ("En dos terminis.", "En tres terminis.")


def test_lists_that_share_a_definition_count_on_until_one_restarts(tmp_path):
    level = '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:lvlText w:val="{}"/></w:lvl>'
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    use = '<w:num w:numId="{}"><w:abstractNumId w:val="0"/>{}</w:num>'
    numbering = (
        f'<w:numbering {NAMESPACE}><w:abstractNum w:abstractNumId="0">'
        f"{level.format(0, '%1.')}{level.format(1, '%1.%2.')}</w:abstractNum>"
        f"{use.format(1, '')}{use.format(2, '')}{use.format(3, restart)}</w:numbering>"
    )
    item = '<w:p><w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr></w:pPr>'
    items = [(0, 1), (0, 2), (1, 1), (0, 3), (1, 3), (0, 1), (0, 3)]
    content = "".join(item.format(*each) + "<w:r><w:t>Text.</w:t></w:r></w:p>" for each in items)
    document = read_file(altered(tmp_path, numbering=numbering, document=body(content)))
    labels = [clause.label for clause in read_clauses(document)]
    assert labels == ["1.", "2.", "2.1.", "7.", "7.1.", "8.", "9."]


def test_a_field_gives_its_result_and_hidden_text_is_left_out(tmp_path):
    runs = (
        "<w:r><w:instrText> REF x </w:instrText></w:r><w:sdt><w:sdtContent><w:r><w:t>Shown</w:t>"
        "</w:r></w:sdtContent></w:sdt><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
    )
    assert read_file(altered(tmp_path, document=body(f"<w:p>{runs}</w:p>")))[1].text == "Shown"


def test_a_broken_or_oversized_file_is_refused_with_its_cause(tmp_path):
    wide = (
        '<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="999999999"/></w:tcPr></w:tc></w:tr></w:tbl>'
    )
    assert code_of(altered(tmp_path, document=body(wide))) == "BAD_FILE.docx"
    assert code_of(altered(tmp_path, document="<w:document")) == "BAD_FILE.docx"
    huge = body(" " * limits.DOCX_MARKUP_BYTES)
    assert code_of(altered(tmp_path, document=huge)) == "TOO_LARGE.docx"
    (tmp_path / "cut.docx").write_bytes(CONTRACT.read_bytes()[:2000])
    assert code_of(tmp_path / "cut.docx") == "BAD_FILE.docx"
    assert code_of(tmp_path / "old.doc") == "BAD_FILE.format"
    assert code_of(tmp_path / "missing.docx") == "NOT_FOUND.path"


def test_paragraphs_and_cells_are_counted_with_those_that_a_table_leaves_out(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_PARAGRAPHS", 20)
    assert read_file(altered(tmp_path, document=body("<w:p/>" * 18))).paragraphs
    ragged = f"<w:tbl><w:tr>{'<w:tc/>' * 7}</w:tr>{'<w:tr><w:tc/></w:tr>' * 2}</w:tbl>"
    for content in ("<w:p/>" * 21, ragged):
        assert code_of(altered(tmp_path, document=body(content))) == "TOO_LARGE.paragraphs"
    assert code_of(altered(tmp_path, document="<workbook/>")) == "BAD_FILE.docx"


def test_a_mangled_file_is_read_or_refused(tmp_path):
    chance, outcomes = random.Random(1), set()
    with zipfile.ZipFile(io.BytesIO(CONTRACT.read_bytes())) as source:
        parts = {
            n: source.read(f"word/{n}.xml").decode() for n in ("document", "numbering", "styles")
        }
    for _ in range(60):
        name = chance.choice(list(parts))
        pieces = parts[name].split('"')
        values = [n for n in range(1, len(pieces), 2) if pieces[n - 1].endswith(("val=", "Id="))]
        for place in chance.sample(values, 6):
            pieces[place] = chance.choice(["", "-1", "0", "9", "x", "70", pieces[values[0]]])
        try:
            read_clauses(read_file(altered(tmp_path, **{name: '"'.join(pieces)})))
            outcomes.add("read")
        except DocmileError as error:
            outcomes.add(error.code)
    assert outcomes == {"read", "BAD_FILE"}


def test_a_table_of_contents_is_known_by_its_box_whatever_its_styles(tmp_path):
    line = "<w:p><w:r><w:t>1. Preu</w:t></w:r></w:p>"
    mark = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
    box = f"<w:sdt><w:sdtPr>{mark}</w:sdtPr><w:sdtContent>{line}</w:sdtContent></w:sdt>"
    first, second, *_ = read_file(altered(tmp_path, document=body(box + line))).paragraphs
    assert (first.kind, second.editable) == ("table_of_contents", True)
