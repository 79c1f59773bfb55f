"""Questions with the real ranker."""

from docmile.models.local import open_ranker
from docmile.search.answers import answer
from docmile.search.passages import rank
from tests.support.prose import prose

RULES = prose(
    "# Normas",
    "La piscina abre de junio a septiembre.",
    "Las bicicletas se guardan en el sótano.",
    "Queda prohibido tocar el piano o la guitarra después de las diez.",
)
QUESTION = "Is it OK to make music?"


def test_the_ranker_finds_a_passage_that_shares_no_word_or_language(local_models):
    assert not answer(RULES, QUESTION, "en").quotes
    quotes, sure = answer(RULES, QUESTION, "en", ranker=open_ranker(local_models))
    assert (quotes[0].paragraph_id, sure) == (4, False)
    assert rank(RULES, QUESTION, "en", open_ranker(local_models))[0].paragraph.id == 4
