"""Gzip for the responses that are large enough to gain from it. A stream is never compressed."""

from flask import Flask, Response, request
from flask_compress import Compress

from theurgy.core.cooperative import pieces

_LARGEST_AT_ONCE = 512 * 1024
_compress = Compress()


def add_compression(app: Flask) -> None:
    app.config.update(
        # A hook on every response would slow the small ones, so routes call `compressed`.
        COMPRESS_REGISTER=False,
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="gzip",
        COMPRESS_LEVEL=4,
        COMPRESS_MIN_SIZE=1400,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        COMPRESS_MIMETYPES=[
            *("application/json", "application/yaml", "image/svg+xml", "text/css", "text/html"),
            *("text/javascript", "text/markdown", "text/plain"),
        ],
    )
    _compress.init_app(app)


def compressed(response: Response) -> Response:
    # Flask-Compress reads `gzip;q=0`, which refuses gzip, as asking for it.
    if response.status_code == 206 or not request.accept_encodings["gzip"]:
        return response
    if not response.is_streamed and (response.content_length or 0) > _LARGEST_AT_ONCE:
        response.response = pieces(response.get_data())
    # Clients read a table's version from its ETag, so it gets no `:gzip` suffix.
    etag = response.headers.pop("ETag", None)
    response = _compress.after_request(response)
    if etag:
        response.headers["ETag"] = etag
    if "Content-Encoding" in response.headers:
        # A range counts plain bytes, so it cannot resume this download.
        response.headers.remove("Accept-Ranges")
    return response
