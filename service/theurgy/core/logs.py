"""Logs are JSON, one object a line, on standard error."""

import json
import logging
import sys


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": round(record.created, 3),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "logger": record.name,
        }
        if request_id := getattr(record, "request_id", None):
            line["request_id"] = request_id
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, separators=(",", ":"))


class _NoRepeats(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._minute, self._seen = 0.0, set[str]()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        if self._minute != (minute := record.created // 60):
            self._minute, self._seen = minute, set()
        is_new = (message := record.getMessage()) not in self._seen
        self._seen.add(message)
        return is_new


def drop_repeated_warnings() -> None:
    """Each is logged once a minute, so that retries during an outage do not bury its cause."""
    for handler in logging.root.handlers:
        handler.addFilter(_NoRepeats())


def json_handler() -> logging.Handler:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonLines())
    return handler


def start_logging(level: str) -> None:
    logging.basicConfig(level="WARNING", handlers=[json_handler()], force=True)
    logging.getLogger("theurgy").setLevel(level)
    logging.captureWarnings(True)
