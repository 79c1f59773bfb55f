"""Shows an ask while it runs: the answer as it arrives, and how much of a long document is done."""

from typing import Self

from rich.markup import escape
from rich.progress import Progress

from docmile.cli import views
from docmile.cli.terminal import console, printable
from docmile.service.schemas.ask import DeltaEvent, Event, ProgressEvent


class Watcher:
    """A listener for ``ask``. With ``quiet``, standard output is left for the result."""

    def __init__(self, *, quiet: bool) -> None:
        self.answered = False
        self._quiet = quiet
        self._out = console()
        errors = console(stderr=True)
        self._bar = Progress(console=errors, transient=True, disable=not errors.is_terminal)
        self._task = self._bar.add_task("Reading")

    def __call__(self, event: Event) -> None:
        if isinstance(event, ProgressEvent) and not self.answered:
            if event.message:
                # Steps have no known end, and a task cannot be told that once it has one.
                self._bar.remove_task(self._task)
                self._task = self._bar.add_task(escape(printable(event.message)), total=None)
            else:
                self._bar.update(self._task, completed=event.done, total=event.total)
            self._bar.start()
        elif isinstance(event, DeltaEvent) and not self._quiet:
            self._bar.live.stop()
            self._out.print(views.answer(event.text), end="", soft_wrap=True)
            self.answered = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._bar.live.stop()
        if self.answered:
            self._out.print()
