from typing import get_args

import pytest

from docmile.assistant.intent import TaskName
from docmile.assistant.job import Job
from docmile.assistant.prompting.templates import prompt
from docmile.assistant.routing import Classification, route
from docmile.assistant.tasks import TASKS
from docmile.checks.style.house_style import HouseStyle
from docmile.messages import Notice
from docmile.settings import Settings
from tests.evals.routing import EMPTY


@pytest.mark.parametrize("name", [name for names in get_args(TaskName) for name in get_args(names)])
def test_every_task_has_its_record_prompt_and_messages(name):
    task, routed = TASKS[name], route("blau marí", EMPTY, classify=lambda: Classification(name, 1))
    assert (routed.task, routed.intent.task, routed.intent.writes) == (task, task.kind, task.writes)
    request = prompt(Job.of(routed, EMPTY, HouseStyle(), Settings()), "")
    assert request.temperature == task.temperature
    assert ('{"changes"' in request.system) == task.writes
    assert Notice(task.nothing_found).text("ca")
