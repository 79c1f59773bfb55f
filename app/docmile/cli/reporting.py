"""How every command ends: with one result or one failure, as text or as JSON."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from pydantic import BaseModel
    from rich.console import RenderableType

    from docmile.errors import DocmileError

R = TypeVar("R", bound="BaseModel")
Command = TypeVar("Command", bound=Callable[..., Any])

_WANTS_JSON = "docmile.json"

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def output_option(*formats: str) -> Callable[[Command], Command]:
    """``--output``, for a report in one of these formats."""
    endings = f"{', '.join(f'.{name}' for name in formats[:-1])} or .{formats[-1]}"

    def check(_ctx: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower()[1:] not in formats:
            raise click.BadParameter(f"the name must end in {endings}")
        if path and not path.parent.is_dir():
            raise click.BadParameter(f"there is no folder {path.parent}")
        return path

    return click.option(
        "--output",
        "-o",
        type=click.Path(dir_okay=False, writable=True, path_type=Path),
        callback=check,
        help=f"Also save the report as FILE{endings}.",
    )


def save_report(path: Path, content: bytes) -> None:
    from docmile.errors import BadInput

    try:
        path.write_bytes(content)
    except OSError as error:
        raise BadInput("REPORT_NOT_SAVED.file", name=str(path), cause=str(error.strerror)) from None


class Commands(click.Group):
    """Turns an expected failure into one line and exit status 1, and bad usage into 2."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Known before parsing, because parsing is one of the things that can fail.
        ctx.meta[_WANTS_JSON] = "--json" in args
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _failures(ctx):
            try:
                return super().invoke(ctx)
            except Exception as error:
                if not type(error).__module__.startswith("sqlalchemy"):
                    raise
                from docmile.store.database import database_failure_as

                with database_failure_as("DATABASE_UNAVAILABLE.request"):
                    raise


@contextmanager
def _failures(ctx: click.Context) -> Iterator[None]:
    from docmile.errors import DocmileError

    try:
        yield
    except click.UsageError as error:
        if ctx.meta[_WANTS_JSON]:
            _print_failure("BAD_USAGE", error.format_message())
        raise
    except DocmileError as error:
        message = _wording(error)
        if ctx.meta[_WANTS_JSON]:
            _print_failure(error.code, message)
        else:
            from docmile.cli.terminal import printable

            click.echo(f"{click.style('Error:', fg='red')} {printable(message)}", err=True)
        ctx.exit(1)


def _wording(error: "DocmileError") -> str:
    from docmile.errors import Misconfigured
    from docmile.settings import load_settings

    try:
        return error.notice.text(load_settings().language)
    except Misconfigured:
        return str(error)


def _print_failure(code: str, message: str) -> None:
    click.echo(json.dumps({"error": {"code": code, "message": message}}))


def report(result: R, as_json: bool, view: "Callable[[R], RenderableType]") -> None:
    if as_json:
        # JSON is UTF-8 whatever the terminal's encoding.
        click.echo(result.model_dump_json().encode())
    else:
        from docmile.cli.terminal import console

        console().print(view(result))


def at_terminal() -> bool:
    """Whether there is a person to ask."""
    return sys.stdin.isatty() and sys.stderr.isatty()
