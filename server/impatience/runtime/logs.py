"""Logs: JSON Lines for machines, and plain lines on a terminal. Facts go in `extra`, never in the message."""

import json
import logging
import sys
from datetime import UTC, datetime
from typing import Any

from impatience.runtime.config import Config

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


def set_up_logging(config: Config) -> None:
    as_text = config.log_format == "text" or (config.log_format == "auto" and sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(_TextFormatter() if as_text else _JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # Libraries stay at `warning` whatever the setting: their debug output holds frames, and so tokens.
    # uvicorn warns of every malformed request, so any stranger could fill the log.
    logging.getLogger("uvicorn").setLevel(logging.ERROR)
    logging.getLogger("impatience").setLevel(config.log_level.upper())


def _facts(record: logging.LogRecord) -> dict[str, Any]:
    return {key: value for key, value in vars(record).items() if key not in _STANDARD}


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "pid": record.process,
            **_facts(record),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class _TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        facts = "".join(f" {key}={value!r}" for key, value in _facts(record).items())
        return f"{self.formatTime(record, '%H:%M:%S')} {record.levelname.lower()}: {record.message}{facts}"
