"""The `cribbage-tutor` command."""

import importlib
import io
import pkgutil
import sys

import click

from tutor.settings import SetupError


class _Commands(click.Group):
    """Each public module here is one command, imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="cribbage-tutor")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Learn to count at cribbage. With no command, serves the app."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise use a code page that lacks most of the world's names.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if ctx.invoked_subcommand is None:
        ctx.invoke(importlib.import_module(f"{__name__}.serve").command)
