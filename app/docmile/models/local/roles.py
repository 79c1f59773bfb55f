"""The local verifier and ranker. Each is loaded once in a process, on its first use."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from docmile.errors import Misconfigured
from docmile.models.local.files import RANKER, VERIFIER, LocalModel, has_extra, require_extra
from docmile.search.ranker import Ranker
from docmile.settings import Settings
from docmile.text.verifier import Entailment, Verifier

if TYPE_CHECKING:
    from docmile.models.local.classifier import PairClassifier

_VERIFIED_TOKENS = 60_000
"""Most tokens judged in one call: some 600 pairs of sentences, or a minute of one core."""
_RANKED_TOKENS = 256
"""Tokens of a question and a passage that the ranker reads."""

_loaded: dict[Path, "PairClassifier"] = {}
_loading = Lock()


def open_verifier(settings: Settings) -> Verifier | None:
    """The local verifier if it is installed and downloaded. Loads nothing."""
    return LocalVerifier(VERIFIER.folder(settings)) if _is_ready(VERIFIER, settings) else None


def require_verifier(settings: Settings) -> Verifier:
    """The local verifier, or ``Misconfigured`` saying how to get it."""
    require_extra()
    if verifier := open_verifier(settings):
        return verifier
    raise Misconfigured("LOCAL_MODEL_MISSING", folder=str(VERIFIER.folder(settings)))


def open_ranker(settings: Settings) -> Ranker | None:
    """The local ranker if it is installed and downloaded. Loads nothing."""
    return LocalRanker(RANKER.folder(settings)) if _is_ready(RANKER, settings) else None


class LocalVerifier:
    """An entailment model. It was trained on single sentences, and judges those best."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment | None]:
        if not pairs:
            return []
        model = _load(self._folder, labels=("entailment", "contradiction"))
        # A pair is judged whole or not at all: what was cut off might be the change.
        judged: list[tuple[str, str]] = []
        spent = 0
        for pair in dict.fromkeys(pairs):
            tokens = model.count_tokens(pair)
            if tokens <= min(model.most_tokens, _VERIFIED_TOKENS - spent):
                judged.append(pair)
                spent += tokens
        verdicts = {
            pair: Entailment(odds["entailment"], odds["contradiction"])
            for pair, odds in zip(judged, model.probabilities(judged), strict=True)
        }
        return [verdicts.get(pair) for pair in pairs]


class LocalRanker:
    """A cross-encoder, which reads the question and each passage together."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        if not passages:
            return []
        pairs = [(question, passage) for passage in passages]
        return _load(self._folder).scores(pairs, _RANKED_TOKENS)


def _is_ready(model: LocalModel, settings: Settings) -> bool:
    return model.is_downloaded(settings) and has_extra()


def _load(folder: Path, labels: Sequence[str] = ()) -> "PairClassifier":
    with _loading:
        if folder not in _loaded:
            try:
                from docmile.models.local.classifier import PairClassifier

                _loaded[folder] = PairClassifier(folder, labels)
            # For a damaged file the libraries raise anything, a bare Exception included.
            except Exception as error:
                reason = str(error).partition("\n")[0]
                raise Misconfigured(
                    "LOCAL_MODEL_BROKEN", folder=str(folder), reason=reason
                ) from error
        return _loaded[folder]
