from docmile.checks.style.house_style import HouseStyle
from docmile.service.review import review_with_model
from docmile.service.stats import stats
from tests.support.assistant import long_markdown


def reviewed(desk, ids, budget):
    return review_with_model(desk.caller, desk.caller.read(desk.id), HouseStyle(), ids, budget)


def test_only_the_given_paragraphs_are_reviewed(model_desk, model_server):
    marks = [
        {"paragraph_id": id_, "text_to_highlight": "pla", "severity": "suggestion", "comment": "?"}
        for id_ in (3, 10)
    ]
    model_server.queue({"highlights": marks})
    desk = model_desk()
    review = reviewed(desk, [3, 4], 100_000)
    assert ([f.span.paragraph_id for f in review.findings], review.reviewed_ids) == ([3], [3, 4])
    assert "⟦INSTRUCTION⟧" not in model_server.calls[0].input
    (task,) = stats(desk.caller.db, 1).tasks
    assert (task.task, task.input_tokens + task.output_tokens) == ("audit", review.tokens)


def test_a_review_stops_within_its_budget(model_desk, model_server):
    model_server.default = {"highlights": []}
    review = reviewed(model_desk(long_markdown(20)), range(1, 143), 12_000)
    assert 0 < review.tokens <= 12_000
    assert review.reviewed_ids == list(range(1, len(review.reviewed_ids) + 1))
    assert len(review.reviewed_ids) < 142


def test_nothing_is_reviewed_without_a_model(offline_desk):
    assert reviewed(offline_desk(), [3], 100_000) == ([], [], 0, None)
