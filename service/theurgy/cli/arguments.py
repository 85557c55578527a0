"""The arguments and options that the operator's commands share."""

from pathlib import Path

import click

from theurgy.core.text_matching import match_key

data_dir = click.option(
    "--data-dir",
    type=click.Path(path_type=Path, readable=False),
    help="The folder of `theurgy serve`, running or not. Without it: REDIS_URL, or else .data.",
)


def parse_table_id(text: str) -> str:
    from theurgy.store.keys import is_table_id

    if not is_table_id(cleaned := match_key(text)):
        raise ValueError("A table's id is 24 hexadecimal digits. `theurgy tables` lists them.")
    return cleaned


table_id = click.argument("table_id", metavar="ID", type=parse_table_id)
as_json = click.option("--json", "as_json", is_flag=True, help="One JSON object to a line.")
