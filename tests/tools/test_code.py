"""The code tools in five languages, in every way that a document holds code."""

from typing import NamedTuple

import pytest

from docmile.document import read_document
from docmile.tools import resolve_all, steps_tried
from docmile.tools.code.grammars import detect
from tests.support.tools import code_document, code_in, refusal, resolved


class Sample(NamedTuple):
    source: str
    """Has a class Cart with a method size, and uses ``total`` where it says ``TOTAL``."""
    size: str
    """That method, unindented, with a ``%s`` for what it returns."""

    def code(self, name="total"):
        return self.source.replace("TOTAL", name)


SAMPLES = {
    "Python": Sample(
        "class Cart:\n  def size(self):\n    return 1\n\ndef pay(o, TOTAL):\n  # total 🎉\n"
        '  print("total", f"{TOTAL}", total=2)\n  return TOTAL + o.total * 2\n\npay(0, TOTAL=1)',
        "def size(self):\n    return %s",
    ),
    "JavaScript": Sample(
        "class Cart {\n  size() {\n    return 1;\n  }\n}\n\nfunction pay(o, TOTAL) {\n"
        "  // total 🎉\n"
        '  console.log("total", `${TOTAL}`, { total: 2 });\n  return TOTAL + o.total * 2;\n}',
        "size() {\n    return %s;\n}",
    ),
    "TypeScript": Sample(
        "class Cart {\n  size(): number {\n    return 1;\n  }\n}\n\ninterface O { total: number }\n"
        "const pay = (o: O, TOTAL: number) => {\n  /* total */\n  return TOTAL + o.total * 2;\n};",
        "size(): number {\n\treturn %s;\n}",
    ),
    "Java": Sample(
        "public class Cart {\n  int size() {\n    return 1;\n  }\n\n"
        "  int pay(Order o, int TOTAL) {\n"
        '    System.out.println("total" + o.total()); // total\n'
        "    return TOTAL + o.total * 2;\n  }\n}",
        "int size() {\n    return %s;\n}",
    ),
    "C++": Sample(
        "struct Cart {\n  int size() {\n    return 1;\n  }\n};\n\nint pay(Order& o, int TOTAL) {\n"
        '  std::cout << "total" << lib::total << o.p->total; // total\n'
        "  return TOTAL + o.total * 2;\n}",
        "int size() {\n    return %s;\n}",
    ),
}
each_language = pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)


def upsert(name, code, paragraph_id=2):
    return {"tool": "upsert_code_block", "paragraph_id": paragraph_id, "name": name, "code": code}


def rename(old, new):
    return {"tool": "ast_edit", "paragraph_id": 2, "rename": old, "to": new}


def node(old, new, paragraph_id=2):
    return {"tool": "ast_edit", "paragraph_id": paragraph_id, "node": old, "code": new}


@pytest.fixture
def edit_code(edit):
    return lambda source, *changes: code_in(edit(code_document(source), *changes))


@pytest.mark.parametrize("language", SAMPLES)
def test_the_language_is_detected(language):
    syntax = detect(SAMPLES[language].code())
    assert (syntax.grammar.name, syntax.parses) == (language, True)


@each_language
def test_a_method_is_replaced_and_indented_to_fit(edit_code, sample):
    after = edit_code(sample.code(), upsert("size", sample.size % 42))
    assert after == sample.code().replace("return 1", "return 42")


@each_language
def test_a_method_is_added_to_its_class(edit_code, sample):
    after = edit_code(
        sample.code(), upsert("Cart.weight", sample.size.replace("size", "weight") % 7)
    )
    head = sample.size.replace("size", "weight").split("\n")[0]
    assert f"\n\n  {head}\n    return 7" in after
    assert resolved(code_document(after), upsert("Cart.weight", sample.size % 8)).recovery == ()


@each_language
def test_a_rename_skips_strings_comments_and_other_objects_attributes(edit_code, sample):
    assert edit_code(sample.code(), rename("total", "amount")) == sample.code("amount")


@each_language
def test_an_expression_is_matched_regardless_of_white_space(edit_code, sample):
    after = edit_code(sample.code(), node("o . total*2", "fee(o)"))
    assert after == sample.code().replace("o.total * 2", "fee(o)")


@each_language
@pytest.mark.parametrize(
    "change",
    [
        node("o.total * 2", "fee(o"),
        rename("total", "while"),
        upsert("size", "size( {"),
        {"paragraph_id": 4, "find": "return 1", "replace": "return “1”"},
        {"paragraph_id": 3, "new_text": "  size("},
        {"tool": "insert_paragraph", "paragraph_id": 3, "text": ")"},
    ],
    ids=["node", "rename", "upsert", "find", "rewrite", "insert"],
)
def test_a_change_that_stops_code_parsing_is_rejected(sample, change):
    assert refusal(code_document(sample.code()), change).code == "BROKEN_CODE"


@pytest.mark.parametrize("layout", ["native", "cell", "soft breaks", "monospaced"])
def test_code_is_edited_in_every_layout(edit, layout):
    source = code_document("def f(x):\n    return x\n\ny = f(1)", layout)
    after = edit(source, upsert("g", "def g():\n  pass"), rename("y", "z"), rename("f", "h"))
    assert code_in(after) == "def h(x):\n    return x\n\n\ndef g():\n    pass\n\nz = h(1)"


def test_a_recorded_code_block_is_edited(edit, load_recorded):
    source = load_recorded("child-tabs-chips-code-suggestions")
    before, where = code_in(source), {"paragraph_id": 80}
    changes = rename("doc_content", "text"), upsert("empty", "def empty():\n    return ''")
    after = code_in(edit(source, *(change | where for change in changes)))
    assert after == before.replace("doc_content", "text") + "\n\n\ndef empty():\n    return ''"
    whole = upsert("calculate_markdown_conversion", "def calculate_markdown_conversion():\n  pass")
    assert code_in(edit(source, whole | where)) == whole["code"].replace("  ", "    ")


def test_a_recorded_monospaced_line_is_edited(edit, load_recorded):
    after = edit(load_recorded("headings-lists-image"), node("Markdown.generate()", "run(1)", 12))
    assert code_in(after) == "run(1);"


@pytest.mark.parametrize(
    ("source", "change", "expected"),
    [
        (
            "@cache\ndef f():\n    pass",
            upsert("f", "def f():\n    go()"),
            "@cache\ndef f():\n    go()",
        ),
        ("@a\ndef f():\n    pass", upsert("f", "@b\ndef f():\n    pass"), "@b\ndef f():\n    pass"),
        (
            "// Old\nexport const f = () => 1;",
            upsert("f", "```js\n// New\nexport const f = () => 2;\n```"),
            "// New\nexport const f = () => 2;",
        ),
        (
            "class A:\n\tdef f(self):\n\t\tpass",
            upsert("f", '  def f(self):\n    return """a\n  b"""'),
            'class A:\n\tdef f(self):\n\t\treturn """a\n  b"""',
        ),
        (
            "int f(int a) { return 1; }\nint f(long a) { return 2; }",
            upsert("f", "int f(long a) { return 3; }", 3),
            "int f(int a) { return 1; }\nint f(long a) { return 3; }",
        ),
        ("class A {}\nlet a;", upsert("f", "f() {}"), "class A {\n    f() {}\n}\nlet a;"),
        (
            "class A:\n  def f(self):\n    pass",
            upsert("f", "def f(self):\n    if a:\n        b()"),
            "class A:\n  def f(self):\n    if a:\n      b()",
        ),
        (
            "class A:\n    def f(self):\n        pass",
            upsert("f", "def f(self,\n      a):\n    pass"),
            "class A:\n    def f(self,\n          a):\n        pass",
        ),
        (
            "class A {\n  @Override\n  public int f() { return 1; }\n}",
            upsert("f", "public int f() { return 2; }"),
            "class A {\n  @Override\n  public int f() { return 2; }\n}",
        ),
        (
            "x = 1\nclass A:\n  def f(self): pass",
            upsert("f", "def f(): pass"),
            "x = 1\nclass A:\n  def f(self): pass\n\n\ndef f(): pass",
        ),
        (
            "const f = () => { return g(); };",
            node("g()", "h();"),
            "const f = () => { return h(); };",
        ),
        ("x = 'a  b'\ny = 'a b'", node("'a b'", "0"), "x = 'a  b'\ny = 0"),
        ("y = a * 2", node("a", "b + c"), "y = (b + c) * 2"),
        ("a()\nb()\nb()", node("b()", "", 4), "a()\nb()"),
        (
            "def f(x):\n  return x",
            node("return x", "if x:\n    return 1\nreturn 2"),
            "def f(x):\n  if x:\n    return 1\n  return 2",
        ),
        ("let a = 1;\nf({ a });", rename("a", "b"), "let b = 1;\nf({ a: b });"),
        ("const { a } = o;\nf(a);", rename("a", "b"), "const { a: b } = o;\nf(b);"),
        ('import { a } from "a";\na();', rename("a", "b"), 'import { a as b } from "a";\nb();'),
        ("from a import a\na()", rename("a", "b"), "from a import a as b\nb()"),
        (
            "class C:\n  def a(self):\n    self.a(o.a)\nc = C()\nc.a()",
            rename("a", "b"),
            "class C:\n  def b(self):\n    self.b(o.a)\nc = C()\nc.b()",
        ),
        (
            "class C:\n  def __init__(self, a):\n    self.a = a\nC(a=1).a",
            rename("a", "b"),
            "class C:\n  def __init__(self, b):\n    self.a = b\nC(b=1).a",
        ),
        (
            "public class C {\n  int a;\n  C(int a) { this.a = a; }\n}",
            rename("a", "b"),
            "public class C {\n  int b;\n  C(int b) { this.b = b; }\n}",
        ),
        (
            "struct C { int a(); };\nint C::a() { return this->a(); }",
            rename("a", "b"),
            "struct C { int b(); };\nint C::b() { return this->b(); }",
        ),
    ],
)
def test_what_surrounds_an_edit_still_means_the_same(edit_code, source, change, expected):
    assert edit_code(source, change) == expected


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (rename("a", "b"), "NAME_TAKEN"),
        (rename("a", "b + 1"), "MISSING_FIELDS"),
        (rename("secret", "c"), "UNKNOWN_TARGET"),
        (node("secret", "c"), "HALLUCINATION"),
        (node("g(a)", "c"), "AMBIGUOUS"),
        (upsert("f", "x = 1"), "MISSING_FIELDS"),
        (upsert("f", "class A:\n  def f(self): pass"), "MISSING_FIELDS"),
        (upsert("Nobody.h", "def h(self): pass"), "UNKNOWN_TARGET"),
        (upsert("f", "def f():\npass"), "BROKEN_CODE"),
        (upsert("f", "def f(): pass", 1), "NOT_CODE"),
    ],
)
def test_what_is_unsafe_is_refused(change, code):
    source = 'def f(a, b):\n    g(a)\n    g(a)\n    return "secret"'
    assert refusal(code_document(source), change).code == code


@pytest.mark.parametrize(
    ("source", "change", "old", "new"),
    [
        (
            "def f(a):\n    return a\n\nprint(“a”, o.a",
            upsert("f", "def f(a):\n  pass"),
            "return a",
            "pass",
        ),
        (
            "function f() {\n  return 1;\n}\nfunction g( {",
            upsert("f", "function f() {\n    return 2;\n}"),
            "1",
            "2",
        ),
        (
            "function f() {\n  go(1;\n}\nf();",
            upsert("f", "function f() {\n  go(1);\n}"),
            "1;",
            "1);",
        ),
        (
            "n1 = 2\nprint(“n1”, o.n1, n1 # n1",
            rename("n1", "n2"),
            None,
            "n2 = 2\nprint(“n1”, o.n1, n2 # n1",
        ),
        ("x = 1 + 2\nprint(x", node("1+2", "3"), "1 + 2", "3"),
        ("a = 1\nb = 2\nc = 3", node("a=1\nb=2", "a, b = 1, 2"), "a = 1\nb = 2", "a, b = 1, 2"),
    ],
)
def test_a_code_tool_that_cannot_use_the_tree_replaces_text(edit_code, source, change, old, new):
    made = resolved(code_document(source), change)
    assert (made.tool, made.recovery) == ("find_replace", ("context",))
    assert edit_code(source, change) == (source.replace(old, new) if old else new)


def test_a_rename_in_a_selection_takes_in_whole_functions_or_nothing():
    first = "def f(a):\n  return a"
    source = code_document(f"{first}\ndef g(a):\n  return a + 1")
    assert resolved(source, rename("a", "b"), select=first).added == "bb"
    assert refusal(source, rename("a", "b"), select="def f(a):").code == "OUT_OF_SCOPE"


def test_text_replacement_quotes_five_lines_on_each_side():
    lines = [f"v{n} = {n}" for n in range(20)]
    source = code_document("\n".join([*lines, "print("]))
    assert resolved(source, node("v9=9", "v9 = 0")).find.split("\n") == lines[4:15]
    assert steps_tried(refusal(source, node("v30", "v0"))) == ("context",)


def test_changes_to_one_block_are_judged_together():
    def codes(source, *edits):
        changes = [{"paragraph_id": n, "new_text": text} for n, text in edits]
        outcomes = resolve_all(read_document(code_document(source)), changes)
        return [outcome.refusal and outcome.refusal.code for outcome in outcomes]

    assert codes("x = f(1,\n  2)", (2, "x = [1,"), (3, "  2]")) == [None, None]
    assert codes("if x:\n  a()\n  b()", (3, "  # a"), (4, "  # b")) == [None, "BROKEN_CODE"]


@pytest.mark.parametrize("text", ["ls -la", "README.md", "MODE=fast", "SELECT * FROM t;"])
def test_monospaced_text_that_is_no_program_may_become_anything(text):
    assert resolved(
        code_document(text), {"paragraph_id": 2, "new_text": f"{text} (or: $ ?"}
    ).splices
