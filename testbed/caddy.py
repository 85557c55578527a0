"""A real Caddy on loopback, with the manual's deploy/Caddyfile, in front of an API."""

import shutil
from pathlib import Path

from testbed.nginx import PREFIX
from testbed.processes import Process, clean_environment, free_port, is_listening

EXAMPLE = Path(__file__).parents[1] / "deploy" / "Caddyfile"

# With no admin port and no certificates, it listens on one port and calls nothing but the API.
_MAIN = """{{
	admin off
	auto_https off
}}

http://127.0.0.1:{port} {{
	bind 127.0.0.1
	import theurgy.caddy
}}
"""


class Caddy(Process):
    """`url` is the service's address through it, prefix included."""

    def __init__(self, folder: Path, upstream_url: str) -> None:
        program = shutil.which("caddy")
        assert program, "This needs Caddy. On Debian: apt-get install caddy."
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{PREFIX}"
        own = Path(folder) / f"caddy-{self.port}"
        own.mkdir()
        example = EXAMPLE.read_text().replace("127.0.0.1:8000", upstream_url)
        (own / "theurgy.caddy").write_text(example)
        (own / "Caddyfile").write_text(_MAIN.format(port=self.port))
        environment = clean_environment(XDG_CONFIG_HOME=own, XDG_DATA_HOME=own)
        super().__init__([program, "run", "--config", own / "Caddyfile"], own / "log", environment)

    def is_ready(self) -> bool:
        return is_listening(self.port)
