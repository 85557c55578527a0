"""A seat's brief view, kept current by a thread that reads the table's stream."""

import threading
import time
from collections.abc import Callable, Generator
from typing import Any, Generic, Self, TypeVar

from theurgy_client.errors import Closed, NotFound, TheurgyError, TimedOut, Unauthenticated
from theurgy_client.patches import patched
from theurgy_client.streams import Cancellation

Table = TypeVar("Table")


class LiveTable(Generic[Table]):
    """Made by `Seat.live`. Any thread may use it."""

    def __init__(
        self,
        view: Table,
        messages: Generator[tuple[str, Any], None, None],
        cancellation: Cancellation,
        on_change: Callable[[Table], object] | None,
        on_event: Callable[[Any], object] | None,
    ) -> None:
        self._view = view
        self._cancellation = cancellation
        self._on_change = on_change
        self._on_event = on_event
        self._error: Exception | None = None
        self._error_was_raised = False
        self._changed = threading.Condition()
        self._reader = threading.Thread(
            target=self._read, args=(messages,), name="theurgy-live", daemon=True
        )
        self._reader.start()

    @property
    def view(self) -> Table:
        """The latest brief view. It never changes, and shares parts with others: do not edit it.

        Once an error has ended the live table, this raises that error.
        """
        self._raise_any_error()
        return self._view

    def wait_for_version(self, version: int, *, timeout: float | None = None) -> Table:
        """The view, once it has reached this version, such as the one in an action's answer."""

        def has_reached(view: Any) -> object:
            return view["version"] >= version

        return self.wait_until(has_reached, timeout=timeout)

    def wait_until(
        self, condition: Callable[[Table], object], *, timeout: float | None = None
    ) -> Table:
        """The latest view, once it meets the condition. A short-lived one may be missed.

        Raises `TimedOut`, `Closed`, or the error that ended the live table.
        """
        deadline = None if timeout is None else time.monotonic() + timeout
        while not condition(view := self._view):
            self._wait(view, deadline)
            if self._view is view:
                self._raise_any_error()
                if self._cancellation.is_set:
                    raise Closed("The live table was closed.")
                raise TimedOut(f"The table did not get there in {timeout:g} s.")
        return view

    def wait_closed(self) -> None:
        """Block until it is closed, or raise the error that ends it."""
        while not self._cancellation.is_set:
            self._wait(self._view, None)
        self._raise_any_error()

    def close(self) -> None:
        """Stop at once, and wake all who wait. A callback that is running is left to finish."""
        self._cancellation.set()
        with self._changed:
            self._changed.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        self.close()
        self._reader.join()
        # A block may well end by leaving or deleting the table. Any other error must not be lost.
        is_gone = isinstance(self._error, Unauthenticated | NotFound)
        if not (raised or is_gone or self._error_was_raised):
            self._raise_any_error()

    def _wait(self, seen: Table, deadline: float | None) -> None:
        if threading.current_thread() is self._reader:
            raise TheurgyError("A callback cannot wait for its live table, which waits for it.")
        with self._changed:
            self._changed.wait_for(
                lambda: self._view is not seen or self._cancellation.is_set,
                None if deadline is None else deadline - time.monotonic(),
            )

    def _raise_any_error(self) -> None:
        if self._error:
            self._error_was_raised = True
            raise self._error

    def _read(self, messages: Generator[tuple[str, Any], None, None]) -> None:
        try:
            if self._on_change:
                self._on_change(self._view)
            for name, data in messages:
                if name == "message" and self._on_event:
                    self._on_event(data)
                elif name == "patch":
                    self._publish(patched(self._view, data["patch"]))
                elif name == "table" and data != self._view:
                    self._publish(data)
        except Exception as error:
            self._error = error
        finally:
            self.close()
            messages.close()

    def _publish(self, view: Table) -> None:
        with self._changed:
            self._view = view
            self._changed.notify_all()
        if self._on_change:
            self._on_change(view)
