import logging
import time

from theurgy.core.logs import drop_repeated_warnings, json_handler


def test_a_repeated_warning_is_logged_once_a_minute(monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [json_handler()])
    drop_repeated_warnings()
    minute = time.time() // 60 * 60

    for second, level, text in [
        (0, logging.WARNING, "down"),
        (1, logging.WARNING, "down"),
        (2, logging.WARNING, "hung"),
        (3, logging.ERROR, "crashed"),
        (4, logging.ERROR, "crashed"),
        (60, logging.WARNING, "down"),
    ]:
        fields = {"created": minute + second, "levelno": level, "levelname": "", "msg": text}
        logging.root.handle(logging.makeLogRecord(fields))

    logged = capsys.readouterr().err
    assert [logged.count(text) for text in ("down", "hung", "crashed")] == [2, 1, 2]
