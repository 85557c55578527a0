"""Static sites on loopback, and the make commands in a README that build them."""

import re
import shlex
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.processes import ROOT


@contextmanager
def site(folder):
    """The URL at which a folder is served."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def readme_make(readme, **variables):
    """A README's first make command. Of two values for a variable, make takes the later."""
    _, *words = shlex.split(re.search(r"^make .*", readme.read_text(), re.MULTILINE)[0])
    return ["make", "-C", ROOT, *words, *(f"{name}={value}" for name, value in variables.items())]
