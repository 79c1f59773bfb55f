"""Splices, changes and snapshots as JSON values. Old records must always read back."""

from typing import Any

from docmile.document import Segment, Span
from docmile.edits.change import Change, ReplaceAll
from docmile.edits.content import Piece, Shape
from docmile.edits.lists import Bullet
from docmile.edits.rebase.snapshot import Snapshot
from docmile.edits.splice import Range, Splice
from docmile.messages import Notice

_PLAIN_FIELDS = (
    "tool",
    "needs_confirmation",
    "reason",
    "find",
    "replace",
    "original_text",
    "new_text",
)


def splice_to_json(splice: Splice) -> dict[str, Any]:
    return {
        "segment": splice.segment,
        "start": splice.start,
        "old": [_piece_to_json(piece) for piece in splice.old],
        "new": [_piece_to_json(piece) for piece in splice.new],
        "beside": None if splice.beside is None else dict(splice.beside),
        "rank": splice.rank,
        **({"splits": _piece_to_json(splice.splits)} if splice.splits else {}),
    }


def splice_from_json(data: dict[str, Any]) -> Splice:
    old, new = (tuple(map(_piece_from_json, data[side])) for side in ("old", "new"))
    segment = Segment(*data["segment"])
    splits = _piece_from_json(data["splits"]) if "splits" in data else None
    return Splice(segment, data["start"], old, new, data["beside"], data["rank"], splits)


def _piece_to_json(piece: Piece) -> dict[str, Any]:
    data: dict[str, Any] = {"text": piece.text, "style": dict(piece.style)}
    if piece.object_size is not None:
        data["object_size"] = piece.object_size
    if piece.shape:
        data["paragraph"] = dict(piece.shape.style)
        if bullet := piece.shape.bullet:
            data["bullet"] = bullet._asdict() | {"style": dict(bullet.style)}
    return data


def _piece_from_json(data: dict[str, Any]) -> Piece:
    bullet = Bullet(**data["bullet"]) if "bullet" in data else None
    shape = Shape(data["paragraph"], bullet) if "paragraph" in data else None
    return Piece(data["text"], data["style"], shape, data.get("object_size"))


def range_from_json(data: list[Any]) -> Range:
    segment, start, end = data
    return Range(Segment(*segment), start, end)


def change_to_json(change: Change) -> dict[str, Any]:
    """All but the footprint, whose work is done once the changes of a proposal are chosen."""
    return {name: getattr(change, name) for name in _PLAIN_FIELDS} | {
        "span": change.span,
        "splices": [splice_to_json(splice) for splice in change.splices],
        "quoted": change.quoted,
        "warnings": [warning.to_json() for warning in change.warnings],
        "recovery": change.recovery,
        "arguments": dict(change.arguments),
        "replace_all": change.replace_all,
    }


def change_from_json(data: dict[str, Any]) -> Change:
    return Change(
        **{name: data[name] for name in _PLAIN_FIELDS},
        span=Span(*data["span"]),
        splices=tuple(map(splice_from_json, data["splices"])),
        quoted=tuple(map(range_from_json, data["quoted"])),
        warnings=tuple(map(Notice.from_json, data["warnings"])),
        recovery=tuple(data["recovery"]),
        arguments=data["arguments"],
        replace_all=data["replace_all"] and ReplaceAll(*data["replace_all"]),
    )


def snapshot_to_json(snapshot: Snapshot) -> list[Any]:
    return list(snapshot.items())


def snapshot_from_json(data: list[Any]) -> Snapshot:
    return {Segment(*segment): text for segment, text in data}
