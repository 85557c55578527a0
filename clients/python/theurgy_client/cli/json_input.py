"""Reading JSON as editors and shells save it."""

import json
from typing import Any

from theurgy_client.errors import TheurgyError


def parse_json(data: bytes, name: str) -> Any:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark: `json` tells them apart."""
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        raise TheurgyError(f"{name} is not text in UTF-8 or UTF-16.") from None
    except RecursionError:
        raise TheurgyError(f"{name} is nested too deeply.") from None
    except ValueError as error:
        raise TheurgyError(f"{name} is not JSON, or was cut short ({error}).") from None
