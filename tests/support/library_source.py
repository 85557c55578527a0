"""Pins library code that the service overrides.

When a pin fails, read the library's change, carry it into the override, and update the pin.
"""

import hashlib
import inspect


def digest(*functions):
    return hashlib.sha256("".join(map(inspect.getsource, functions)).encode()).hexdigest()[:12]
