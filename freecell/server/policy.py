"""The content security policy: nothing inline, and nothing from another host."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

# No `wasm-unsafe-eval`: the solver runs in a worker, which takes its policy from its own response,
# and static files have none.
POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware
