"""The `repair` command, for a data folder on which Redis does not start."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--data-dir",
    default=".data",
    show_default=True,
    type=click.Path(path_type=Path, readable=False),
)
@click.option("--lose-writes", is_flag=True, help="Repair even if whole writes follow the damage.")
def repair(data_dir: Path, lose_writes: bool) -> None:
    """Mend a data folder after a power cut. It keeps a copy of the file that it changes."""
    from theurgy.games.contract.events import counted
    from theurgy.server.local_redis import local_redis
    from theurgy.server.repair import repair_folder

    if done := repair_folder(data_dir, may_lose_writes=lose_writes):
        lost = counted(done.writes_lost, "whole write") if done.writes_lost else "no whole write"
        click.echo(f"Cut {counted(done.bytes_cut, 'byte')} off the append-only file, with {lost}.")
        click.echo(f"The file as it was is kept in {done.copy}.")
    else:
        click.echo("The append-only file's end is sound, and nothing was changed.")
    with local_redis(data_dir):
        click.echo("The folder opens.")
