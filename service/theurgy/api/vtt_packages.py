"""The Foundry module and the Owlbear extension, with this service's address written into them."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

from flask import Flask, Response, request

from theurgy.api.path_prefix import public_url

_FOUNDRY = Path(__file__).parent / "web" / "foundry"
_OWLBEAR = Path(__file__).parent / "web" / "owlbear"
# The address comes from headers that any caller can send, so no cache may keep it for another.
_UNCACHED = {"Cache-Control": "no-store"}


def add_vtt_packages(app: Flask) -> None:
    @app.get("/foundry/module.json")
    def foundry_manifest() -> Response:
        return Response(_foundry_manifest(), 200, _UNCACHED, mimetype="application/json")

    @app.get("/foundry/theurgy.zip")
    def foundry_download() -> Response:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("module.json", _foundry_manifest())
            for name in ("theurgy.js", "theurgy.css", "licences.txt"):
                archive.writestr(name, (_FOUNDRY / name).read_bytes())
        return Response(packed.getvalue(), 200, _UNCACHED, mimetype="application/zip")

    @app.get("/owlbear/manifest.json")
    def owlbear_manifest() -> Response:
        # Owlbear looks for a path at the root of the host, so each is made a whole URL.
        folder = f"{public_url(request.environ)}/web/owlbear"
        text = (_OWLBEAR / "manifest.json").read_text("utf-8").replace('": "/', f'": "{folder}/')
        return Response(text, 200, _UNCACHED, mimetype="application/json")


def _foundry_manifest() -> str:
    url = public_url(request.environ)
    built: dict[str, Any] = json.loads((_FOUNDRY / "module.json").read_bytes())
    addresses = {
        "manifest": f"{url}/foundry/module.json",
        "download": f"{url}/foundry/theurgy.zip",
        "flags": {"theurgy": {"service": url}},
    }
    return json.dumps(built | addresses, indent=2)
