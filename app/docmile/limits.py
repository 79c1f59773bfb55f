"""How much Docmile accepts, set above what people really bring.

A Google Doc holds about a million characters. Limits on rate and tokens are settings.
"""

REQUEST_BYTES = 16_000_000
"""An HTTP request, a file of changes or a house style: a whole Doc, even as JSON escapes."""

REQUEST_VALUES = 400_000
"""JSON values: enough for the largest house style. A value costs far more memory than bytes."""

REQUEST_NAMES = 1_000
"""Different names of fields. Each unknown one costs a validation error."""

DOCUMENT_BYTES = 200_000_000
"""A document's JSON, which is some twenty times its text and far more for tables."""

TEXT_FILE_BYTES = 16_000_000
"""A document in Markdown or plain text."""

FILE_PARAGRAPHS = 100_000
"""And table cells, in any file but JSON. Each takes some 2 kB of memory, however short."""

DOCX_BYTES = 200_000_000
"""A Word file once unpacked, pictures included."""

DOCX_MARKUP_BYTES = 30_000_000
"""Its XML, which takes some fifteen times that in memory."""

NESTING = 64
"""Levels of JSON in a request, of tables in tables, and of tabs in tabs."""

INSTRUCTION_CHARACTERS = 20_000

TEXT_CHARACTERS = 1_100_000
"""A selection, or the text of one change."""

CHANGES = 20_000

CHANGED_CHARACTERS = 3_000_000
"""Removed and added by the changes of one request: a whole Doc, replaced by another."""

TABLE_CELLS = 5_000
"""In a new table. Each cell takes five requests."""

HIGHLIGHTS = 5_000
"""In one reply."""

LISTED_OCCURRENCES = 2_000
"""Of one change. More are counted, and can only be written together."""

SHOWN_TURNS = 50
"""Of a conversation that is opened again, and so the replies whose state is asked for at once."""

LISTED_CONVERSATIONS = 100

CALLS_PER_STEP = 100
"""Functions that one turn of a model may call."""

PAGE_CHARACTERS = 50_000
"""Of JSON, in one page of what an outside assistant is given."""

OTHER_DOCUMENTS = 10
"""Read for one instruction, beside the open one."""

STYLE_TERMS = 50_000

STYLE_NOTES_CHARACTERS = 20_000

STYLE_SEPARATORS = 1_000_000
"""Commas, line ends and the like in a style file. They are counted before it is parsed."""

SAVED_INSTRUCTIONS = 200

AUDITS = 200
"""For each user."""

AUDIT_TARGETS = 5_000
"""Named in one audit. A folder may hold any number of documents."""
