"""The bytes that a new visitor's deal takes, as the server sends them."""

import urllib.request
from collections import Counter
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from tests.servers import Server

BEFORE_LOAD = """() => {
  const [{ loadEventStart }] = performance.getEntriesByType("navigation");
  const files = performance.getEntriesByType("resource");
  return files.filter(({ startTime }) => startTime < loadEventStart).map(({ name }) => name);
}"""


def first_visit(browser: Browser, server: Server, language: str) -> None:
    """Every request of the page, fetched again to weigh it. The solver and the offline scripts
    are fetched only once the page has loaded, and are weighed apart."""
    page = browser.new_context(locale=language, service_workers="block").new_page()
    urls: list[str] = []
    page.on("request", lambda request: urls.append(request.url))
    page.goto(f"{server.url}/deal/1/", wait_until="networkidle")
    page.wait_for_timeout(2000)  # the network may be idle while the worker starts
    icon = page.locator("link[rel=icon]").evaluate("link => link.href")
    early = {page.url, icon, f"{server.url}/manifest.webmanifest", *page.evaluate(BEFORE_LOAD)}
    page.context.close()
    foreign = {url for url in urls if not url.startswith(server.url)}
    print(f"first visit, {language}: {len(early)} requests, {len(foreign)} to other hosts")
    weigh(early - foreign, language)
    print(f"and once it has loaded: {len(set(urls) - early)} requests")
    weigh(set(urls) - early - foreign, language)


def weigh(urls: set[str], language: str) -> None:
    for encodings in ("br, gzip", "gzip"):
        sizes = Counter[str]()
        for url in urls:
            headers = {"Accept-Encoding": encodings, "Accept-Language": language}
            with urllib.request.urlopen(urllib.request.Request(url, headers=headers)) as reply:
                sizes[PurePosixPath(urlsplit(url).path).suffix or "page"] += len(reply.read())
                lines = [f"HTTP/1.1 {reply.status} {reply.reason}"]
                lines += [f"{name}: {value}" for name, value in reply.getheaders()]
                sizes["headers"] += len("\r\n".join([*lines, "", ""]))
        print(f"  {encodings:8}: {sizes.total() / 1000:.1f} kB  {dict(sizes.most_common())}")
