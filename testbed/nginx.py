"""A real nginx on loopback, with the manual's deploy/nginx.conf, in front of an API."""

import os
import shutil
from pathlib import Path

from testbed.processes import Process, free_port, is_listening

EXAMPLE = Path(__file__).parents[1] / "deploy" / "nginx.conf"
PREFIX = "/theurgy"

# Every path is in its own folder, and no worker changes user, so anyone can run it.
_MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port};
        include theurgy.conf;
    }}
}}
"""


class Nginx(Process):
    """`url` is the service's address through it, prefix included."""

    def __init__(self, folder: Path, upstream_url: str) -> None:
        program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "This needs nginx. On Debian: apt-get install nginx."
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{PREFIX}"
        self.folder = Path(folder) / f"nginx-{self.port}"
        self.folder.mkdir()
        example = EXAMPLE.read_text().replace("http://127.0.0.1:8000", upstream_url)
        (self.folder / "theurgy.conf").write_text(example)
        (self.folder / "nginx.conf").write_text(_MAIN.format(port=self.port))
        command = [program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__(command, self.folder / "log")

    def is_ready(self) -> bool:
        return is_listening(self.port)
