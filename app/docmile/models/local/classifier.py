"""Runs a transformer that classifies pairs of texts. The only module that imports PyTorch."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock

import torch
from tokenizers import Encoding, Tokenizer
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification
from transformers.utils.logging import disable_progress_bar

_BATCH_TOKENS = 768
"""Tokens run at once. More is no faster on a CPU, and takes more memory."""
_CHARACTERS = 4_000
"""Read of one text, which is more than fits. Tokenizing a pair costs the product of its lengths."""


class PairClassifier:
    """Safe to share: threads take turns, a batch at a time, so a long job delays a short little."""

    most_tokens = 512

    def __init__(self, folder: Path, labels: Sequence[str] = ()) -> None:
        """Read the model in ``folder``, which must be able to give ``labels``."""
        disable_progress_bar()
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        # "[SEP]" in a document is text, not the end of the premise.
        self._tokenizer.encode_special_tokens = True
        self._model = AutoModelForSequenceClassification.from_pretrained(
            folder, local_files_only=True, use_safetensors=True, trust_remote_code=False
        )
        self._labels = [name.lower() for _, name in sorted(self._model.config.id2label.items())]
        if missing := [label for label in labels if label not in self._labels]:
            raise ValueError(f"it has no label {missing[0]}")
        self._use_fastest_precision()
        self._turn = Lock()

    def count_tokens(self, pair: tuple[str, str]) -> int:
        """Its length, or one more than ``most_tokens`` if it is longer."""
        too_many = self.most_tokens + 1
        return too_many if max(map(len, pair)) > _CHARACTERS else len(self._encode(pair, too_many))

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
        """For each pair, the probability of each label."""
        rows = self._logits(pairs, self.most_tokens).softmax(dim=1).tolist()
        return [dict(zip(self._labels, row, strict=True)) for row in rows]

    def scores(self, pairs: Sequence[tuple[str, str]], most_tokens: int) -> list[float]:
        """For each pair, the log-odds that a model with one label gives."""
        return [row[0] for row in self._logits(pairs, most_tokens).tolist()]

    def _logits(self, pairs: Sequence[tuple[str, str]], most_tokens: int) -> torch.Tensor:
        """A row for each pair, read up to ``most_tokens``, and a column for each label."""
        encoded = [torch.tensor(self._encode(pair, most_tokens).ids) for pair in pairs]
        logits = torch.empty(len(pairs), len(self._labels))
        padding = self._model.config.pad_token_id
        for batch in _batches([len(ids) for ids in encoded]):
            ids = pad_sequence([encoded[i] for i in batch], batch_first=True, padding_value=padding)
            with self._turn, torch.inference_mode():
                output = self._model(ids, attention_mask=(ids != padding).long())
            logits[batch] = output.logits.float()
        return logits

    def _encode(self, pair: tuple[str, str], most_tokens: int) -> Encoding:
        # The tokenizer refuses half of a surrogate pair, which JSON can carry.
        first, second = (text[:_CHARACTERS].encode(errors="replace").decode() for text in pair)
        with self._turn:
            self._tokenizer.enable_truncation(most_tokens)
            return self._tokenizer.encode(first, second)

    def _use_fastest_precision(self) -> None:
        """Sixteen bits are three times as fast on a CPU made for them, and far slower on others.

        The vocabulary is two thirds of the weights and is only looked up, so it is left as it is:
        mapped from the file, shared between processes, and mostly never read.
        """
        native = torch.cpu.get_capabilities().get("avx512_bf16")
        precision = torch.bfloat16 if native else torch.float32
        vocabulary = self._model.get_input_embeddings()
        vocabulary.register_forward_hook(lambda _module, _ids, vectors: vectors.to(precision))
        for parameter in self._model.parameters():
            if parameter is not vocabulary.weight:
                parameter.data = parameter.data.to(precision)


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Positions grouped by like length, so that little time goes on padding."""
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[position] > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch
