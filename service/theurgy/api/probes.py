"""What `/healthz` and `/readyz` answer."""

from typing import Annotated

from theurgy.core.records import Record, about


class Health(Record):
    """A probe that passed."""

    status: str
    worker: Annotated[
        bool | None, about("From `/readyz`. With no worker, play goes on and payouts wait.")
    ] = None
