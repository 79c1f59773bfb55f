"""A short tour. Everything that it prints comes from the real pipeline."""

from rich.console import Console
from rich.text import Text

from docmile.cli import views
from docmile.cli.check import check_view
from docmile.cli.demo_server import TOUR, Demo
from docmile.cli.terminal import console, styled
from docmile.client import Docmile

_SAMPLE, _SELECTION = TOUR["document"], TOUR["selection"]


def give_tour(demo: Demo) -> None:
    out = console()
    # Offline whatever is configured, so that the tour costs nothing and sends nothing anywhere.
    with Docmile(**demo.overrides, model="offline") as docmile:
        out.print(Text("Documents in the sandbox, a local stand-in for Google", "bold"))
        for doc in demo.titles:
            view = docmile.read(doc)
            size = f"  ({len(view.paragraphs)} paragraphs)"
            out.print(Text.assemble((f"  {doc:<12} ", "cyan"), styled(view.title), (size, "dim")))
        before = docmile.read(_SAMPLE).paragraphs

        _step(out, "A check before signing, by rule alone", "", "check", TOUR["draft"])
        out.print(check_view(docmile.check(TOUR["draft"]), docmile.language))

        question, review, fix = TOUR["question"], TOUR["review"], TOUR["fix"]
        _step(
            out,
            "A cited answer, despite an unrelated selection",
            f'"{question}" --select "{_SELECTION}"',
        )
        out.print(views.reply(docmile.ask(_SAMPLE, question, selection=_SELECTION)))

        _step(out, "Problems pointed out, with nothing changed", f'"{review}"')
        out.print(views.reply(docmile.ask(_SAMPLE, review)))

        _step(out, "A fix that keeps bold and links", f'"{fix}" --apply')
        demo.google.calls.clear()
        out.print(views.reply(docmile.ask(_SAMPLE, fix, apply=True)))
        out.print(Text(f"Calls to Google: {', '.join(demo.google.kinds())}.", "dim"))

        _step(out, "And its undo", "", command="undo")
        out.print(views.outcome(docmile.undo(_SAMPLE)))
        restored = docmile.read(_SAMPLE).paragraphs == before
        out.print(Text(f"The document {'is' if restored else 'is NOT'} as it was.", "dim"))


def _step(
    out: Console, title: str, arguments: str, command: str = "ask", doc: str = _SAMPLE
) -> None:
    out.print(Text(f"\n{title}", "bold"))
    out.print(Text(f"$ docmile {command} {doc} {arguments}".rstrip(), "magenta"))
