from pathlib import Path

import click

from tutor.settings import read_settings
from tutor.store.backups import restore_backup


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Replace the data with a backup. Stop the server first."""
    folder = read_settings().instance
    kept = restore_backup(folder, file)
    click.echo(f"Restored {file} to {folder}")
    if kept:
        click.echo(f"The data that it replaced is kept in {kept}")
