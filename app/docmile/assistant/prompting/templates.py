"""Puts prompts together from the files in ``prompts/``.

The parts that stay the same from one instruction to the next come first, so that a provider can
cache them.
"""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from string import Template

from docmile.assistant.job import Job, Turn
from docmile.assistant.prompting.markers import block, escape, escape_lines
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Segment
from docmile.messages import Notice
from docmile.models import Prompt
from docmile.search.words import WORD
from docmile.text.letters import bare

_FOLDER = Path(__file__).parent / "prompts"
_StyleLine = tuple[list[str], str]
_TERMS_OF_EACH_KIND = 60
_OLDER_TURN, _LAST_TURN = 300, 2000
_FRAME = 400
"""Room for the document's title, the names of the parts and the list of tools."""


def prompt(job: Job, input_: str, *extra: str, file: str | None = None) -> Prompt:
    """The task's prompt, or another ``file`` with the task's settings."""
    task = job.task
    files = ["common", file or task.kind, *["changes"] * (task.tools in ("rewording", "any"))]
    system = Template("\n".join(map(wording, files))).substitute(
        language=phrase("language", job.language),
        wanted=_phrases()["wanted"].get("draft" if job.instruction.is_draft else task.name, ""),
        absent=Notice("ANSWER.absent").text(job.language),
    )
    return Prompt("\n".join((system, *extra)), input_, task.temperature, task.thinking)


def steps_prompt(job: Job, input_: str) -> Prompt:
    """Without its functions."""
    rights = ["edits", "fenced" if job.scope else "unfenced"] if job.task.writes else ["reads"]
    system = Template(f"{wording('common')}\n{wording('steps')}").substitute(
        language=phrase("language", job.language),
        steps=job.settings.max_steps,
        rights="\n".join(phrase("steps", key) for key in rights),
    )
    return Prompt(system, input_, temperature=0.2, thinking="medium")


def classifier_prompt(instruction: str, history: Sequence[Turn], has_selection: bool) -> Prompt:
    selection = "Some text is selected." if has_selection else "Nothing is selected."
    parts = block("CONVERSATION", _conversation(history)), block("SELECTION", selection)
    input_ = "".join((*parts, block("INSTRUCTION", escape_lines(instruction))))
    return Prompt(wording("classifier"), input_, temperature=0, thinking="low")


def input_for(job: Job, text: str, *, name: str = "DOCUMENT", guidance: str = "") -> str:
    """``text`` and ``guidance`` must be escaped already."""
    style = job.style.notes if job.task.answers else _house_style(job.style, text)
    return "".join(
        (
            block("FILE NAME", escape(job.document.title[:200])),
            block("OPEN TAB", _open_tab(job)),
            block(name, text or "(empty)"),
            guidance,
            block("HOUSE STYLE", escape_lines(style)),
            block("CONVERSATION", _conversation(job.history)),
            block("INSTRUCTION", escape_lines(job.instruction.text)),
        )
    ).rstrip()


def room_for_text(job: Job) -> int:
    """What the rest of a prompt leaves of the budget; never less than half."""
    budget = job.settings.context_budget
    return max(budget - len(input_for(job, "")) - _FRAME, budget // 2)


@cache
def wording(name: str) -> str:
    return (_FOLDER / f"{name}.md").read_text(encoding="utf-8")


def phrase(table: str, key: str) -> str:
    return _phrases()[table][key]


@cache
def _phrases() -> dict[str, dict[str, str]]:
    return tomllib.loads((_FOLDER / "phrases.toml").read_text(encoding="utf-8"))


def _open_tab(job: Job) -> str:
    body = job.document.segments.get(Segment(job.tab.id)) if job.tab else None
    if not (job.tab and body and job.task.writes and len(job.document.tabs) > 1):
        return ""
    where = f"paragraphs {body[0].id} to {body[-1].id}"
    return f"{escape(job.tab.title[:200])} ({where}). Put new text here unless told otherwise."


def _conversation(history: Sequence[Turn]) -> str:
    lines: list[str] = []
    for turn in history:
        longest = _LAST_TURN if turn is history[-1] else _OLDER_TURN
        reply = escape(turn.reply[:longest].replace("\n", " ")).replace("[[&#167;", "[[§")
        lines += f"Person: {escape(turn.instruction[:_OLDER_TURN])}", f"Docmile: {reply}"
    return "\n".join(lines)


def _house_style(style: HouseStyle, text: str) -> str:
    """The notes and the terms. Of a long glossary, the terms that the text uses come first."""
    if not (style.accepted or style.preferred or style.banned):
        return style.notes
    used = set(WORD.findall(bare(text)))

    def chosen(lines: Sequence[_StyleLine]) -> Iterable[str]:
        ranked = sorted(lines, key=lambda line: not used.issuperset(line[0]))
        return (line for _, line in islice(ranked, _TERMS_OF_EACH_KIND))

    words, preferred, banned = map(chosen, _style_lines(style.undismissed))
    accepted = ", ".join(words)
    correct = f"These are correct as written: {accepted}" if accepted else ""
    return "\n".join(line.strip() for line in (style.notes, correct, *preferred, *banned) if line)


@lru_cache(maxsize=8)
def _style_lines(style: HouseStyle) -> list[list[_StyleLine]]:
    """What to say of each accepted, preferred and banned term, after the term's words."""
    kinds = (
        ((word, word) for word in style.accepted),
        ((t.avoid, f'Write "{t.use}", not "{t.avoid}". {t.note}') for t in style.preferred),
        ((t.term, f'Never write "{t.term}". {t.note}') for t in style.banned),
    )
    return [[(WORD.findall(bare(term)), line) for term, line in kind] for kind in kinds]
