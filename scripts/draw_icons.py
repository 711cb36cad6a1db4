"""Render the app's icons and the picture for shared links from the SVG art.

Run it after changing static/img/icon.svg or the cards, and commit the PNG files:

    python -m scripts.draw_icons
"""

from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.browser import chromium

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "static"
FELT = "#17634a"
FAN = ("TS", "JD", "QC", "KH", "AS")


def icon(ground: str = "none", scale: float = 1) -> str:
    """The logo, filling the page. A ground squares it off for systems that cut their own shape."""
    logo = (STATIC / "img/icon.svg").read_text(encoding="utf-8")
    return f"<style>body {{ background: {ground} }} svg {{ scale: {scale} }}</style>{logo}"


def fan() -> str:
    """A hand of the game's own cards on the classic felt."""
    sheets = "".join(
        f'<link rel="stylesheet" href="css/{name}.css">' for name in ("themes", "cards")
    )
    cards = "".join(
        f'<span class="card rank-{card[0]} suit-{card[1]}" '
        f'style="rotate: {(place - len(FAN) // 2) * 13}deg">'
        '<i class="paper"></i><b class="index"></b></span>'
        for place, card in enumerate(FAN)
    )
    return f"""{sheets}<style>
        * {{ box-sizing: border-box }}
        body {{ --w: 280px; --standard: 44px; --pips: 1; background: var(--felt) }}
        .card {{ position: absolute; left: 460px; top: 80px; transform-origin: 50% 230% }}
        .card i {{ box-shadow: 0 4px 14px #0005 }}
    </style>{cards}"""


def save(page: Page, name: str, html: str, width: int, height: int) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f"<!doctype html><style>body {{ margin: 0; overflow: hidden }}</style>{html}")
    page.screenshot(path=STATIC / "img" / name, omit_background=True)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium.launch_options())
        page = browser.new_page()
        page.goto(STATIC.as_uri())  # so that the cards' styles and sheets can be loaded
        save(page, "icon-192.png", icon(), 192, 192)
        save(page, "icon-512.png", icon(), 512, 512)
        # A mask may keep only the middle circle, 80% of the width.
        save(page, "icon-maskable-512.png", icon(FELT, scale=0.76), 512, 512)
        save(page, "apple-touch-icon.png", icon(FELT, scale=0.94), 180, 180)
        save(page, "preview.png", fan(), 1200, 630)
        browser.close()


if __name__ == "__main__":
    main()
