"""The guard with the real verifier."""

from tests.assistant.test_changes import rewrite
from tests.support.editing import codes

TEXT = "The deposit is kept in a safe.\n\nThe tenant must keep the garden tidy."
WRONG = rewrite("The deposit is hidden in a boat.")
RIGHT = rewrite("The tenant has to keep the garden neat.", 2)


def test_the_verifier_holds_a_change_that_the_rules_cannot_see(
    local_models, model_desk, model_server
):
    def proposed(verifier):
        model_server.queue({"changes": [WRONG, RIGHT]})
        desk = model_desk(TEXT, verifier=verifier, local_models=local_models.local_models)
        return desk.ask("Improve it").changes

    assert [change.held for change in proposed("rules")] == [False, False]
    wrong, right = proposed("local")
    assert (codes(wrong.warnings), wrong.held, right.held) == (["MEANING_CHANGED"], True, False)
