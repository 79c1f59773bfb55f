"""A search for a public type's name finds one definition."""

import re
from collections import Counter
from pathlib import Path

import docmile


def test_no_two_public_classes_share_a_name():
    sources = [path.read_text("utf-8") for path in Path(docmile.__file__).parent.rglob("*.py")]
    names = Counter(re.findall(r"^class ([A-Z]\w*)", "\n".join(sources), re.MULTILINE))
    assert names["Document"] == 1
    assert [name for name, count in names.items() if count > 1] == []
