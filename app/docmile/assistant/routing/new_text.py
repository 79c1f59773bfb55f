"""Tells where unquoted new text ends, and what is said to us begins: "… per Ateneu i ja està".

Known closings are dropped. Any other end that may be one is never written: the text must be quoted.
"""

from dataclasses import replace

from docmile.assistant.routing.grammar import Cue, grammar
from docmile.assistant.routing.words import Words
from docmile.messages import LANGUAGES

_CLOSINGS: tuple[Cue, ...] = ("courtesy", "sign_off", "aside", "throughout")
_REMARKS: tuple[Cue, ...] = ("subordinate", "condition", "remark")
"""What starts "if possible" or "com vam quedar"."""
_LONGEST_FAREWELL = 9
_MARKS = (",", ";", ".", "!", "?")


def without_closing(words: Words, cues: tuple[Cue, ...] = _CLOSINGS) -> Words:
    """Without each "gràcies", "ràpid" or "a tot arreu" at their end, and the marks between."""
    last = words[-1:]
    if last.key(0) in _MARKS or (len(words) > 1 and _is_lower(last, "conjunction")):
        return without_closing(words[:-1], cues)
    starts = [
        span.start
        for cue in cues
        for span in words.spans(cue)
        # "Vale" and "mate" are ordinary words too, so a mark has to set them off.
        if span.stop == len(words) and (cue != "sign_off" or _is_set_off(words, span.start))
    ]
    return without_closing(words[: min(starts)], cues) if starts else words


def without_farewell(words: Words) -> Words:
    """Without closing sentences such as "Gràcies per la paciència" or "Regards, Anna"."""
    for place in range(max(len(words) - _LONGEST_FAREWELL, 1), len(words)):
        rest = words[place:]
        if words.key(place - 1) in ".?!" and rest.opens("farewell") and "?" not in rest:
            verbs = (words.grammar.verb(key) for key in rest.skipping("farewell"))
            if not (any(verbs) or rest.has("question_word", "retraction", "hands_off")):
                return Words.of(words.source[: rest.words[0].start], words.grammar)
    return words


def new_text(typed: Words, old: Words) -> Words:
    """What to write in place of ``old``. Empty if its end may not be text to write.

    In "change pay promptly to pay immediately" the adverb has its like in the old text, and stays.
    """
    if len(typed) == 1 or (len(typed) <= len(old) and old[-1:].has("adverb", "aside")):
        return typed
    new = without_closing(typed) or typed
    is_cut_short = len(new) < len(old) or new[-1:].has("plain")
    if len(new) < len(typed) and is_cut_short and not new.is_given:
        return new[:0]
    return new[:0] if _ends_in_a_remark(new, old) else new


def until_place(new: Words) -> Words:
    """Without "al pressupost", which may say where and so is never typed. "A les 10" stays."""
    for link in new.spans("locative"):
        rest = new[link.stop :]
        is_definite = rest.opens("article") or new[link.start :].opens("contracted")
        if link.start and is_definite and not any(map(str.isdigit, rest.text)):
            return new[: link.start]
    return new


def _is_lower(words: Words, cue: Cue) -> bool:
    return words.text.islower() and words.has(cue)


def _is_set_off(words: Words, place: int) -> bool:
    before = words[max(place - 1, 0) : place]
    return not before or before.key(0) in _MARKS or before.is_quote


def _ends_in_a_remark(new: Words, old: Words) -> bool:
    known = set(old)
    added = new[1:].keeping(lambda key: key not in known)
    follows_a_noun = not new[-2:-1].has("article", "genitive", "vague")
    if any(_is_lower(added[at.start :], "sign_off") for at in added.spans("sign_off")):
        return follows_a_noun or len(new) > 2
    # People thank in any of their languages.
    others = (grammar(each) for each in LANGUAGES if each != new.grammar.language)
    if any(_is_lower(replace(added[-1:], grammar=other), "courtesy") for other in others):
        return True
    if len(new) <= len(old.skipping("article", "word")):
        return False
    if new[1:].has(*_REMARKS) and not old.has(*_REMARKS):
        return True
    if not new[-1:].text.islower():
        return False
    if added.has("editing", "request", "object", "subject") or "(" in new.text:
        return True
    # A name or a figure goes on with "de" or an adjective, but not with "i…" or "en…".
    goes_astray = new.is_given and added.has("conjunction", "locative", "negation")
    has_figures = old.text[-1:].isdigit() and any(map(str.isdigit, new.text))
    outruns_a_figure = has_figures and len(new) > 2
    return goes_astray or outruns_a_figure or (new[-1:].has("adverb") and follows_a_noun)
