from pathlib import Path

import click

from tutor.settings import read_settings
from tutor.store.backups import write_backup
from tutor.store.folder import backup_path, dated_path


@click.command("backup")
@click.argument("target", required=False, type=click.Path(path_type=Path))
def command(target: Path | None) -> None:
    """Save all the data in one zip file, even while the server runs.

    TARGET is a new file or an existing folder; by default, backups/ in the data folder.
    """
    folder = read_settings().instance
    if target is None:
        target = backup_path(folder, "cribbage-tutor", ".zip")
    elif target.is_dir():
        target = dated_path(target, "cribbage-tutor", ".zip")
    write_backup(folder, target)
    click.echo(f"Backed up to {target}")
    click.echo("It holds the secret key and everyone's records, so keep it private.")
