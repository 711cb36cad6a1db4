"""Django takes a body with no `Content-Length` to be empty, and a proxy may send one in chunks."""

from collections.abc import Callable, Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_PIECE = 2**16
_IN_MEMORY = 2**21


def with_lengths(application: WSGIApplication, limit_at: Callable[[str], int]) -> WSGIApplication:
    """Read a chunked body, but little more than its path's limit, and give it a length."""

    def measuring(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Without the second, the server has not undone the chunks.
        if "HTTP_TRANSFER_ENCODING" not in environ or not environ.get("wsgi.input_terminated"):
            return application(environ, start_response)
        most = limit_at(environ.get("PATH_INFO", ""))
        with SpooledTemporaryFile(_IN_MEMORY) as body:
            while body.tell() <= most and (piece := environ["wsgi.input"].read(_PIECE)):
                body.write(piece)
            del environ["HTTP_TRANSFER_ENCODING"]
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return application(environ, start_response)

    return measuring
