"""What must hold of whatever is on the screen."""

from pathlib import Path

from .waiting import idle

AXE = (Path(__file__).parent / "vendor/axe-core/axe.min.js").read_text()
CHECKS = Path(__file__).with_suffix(".js").read_text()


def violations(page):
    """All that axe-core finds, its best practices and WCAG 2.2's target size included."""
    return _run_axe(page, "violations")


def spills(page):
    """Text that is clipped, or runs out of its box or off the screen."""
    return _run(page, "spills")


def faults_on_phones(page):
    """The same, and broken words. A layout may change between these widths, so the narrowest does
    not stand for the others. On that one, also what axe finds in the layout."""
    found, was = [], page.viewport_size
    for width in (390, 360, 320):
        page.set_viewport_size({"width": width, "height": 568})
        found += [f"{width}: {each}" for each in _run(page, "spillsOrBreaks")]
    found += [f"320: {each}" for each in _run_axe(page, "violationsOfLayout")]
    page.set_viewport_size(was)
    return found


def texts(page):
    return _run(page, "texts")


def _run_axe(page, name):
    if not idle(page).evaluate("() => 'axe' in window"):
        page.evaluate(AXE)
    return _run(page, name)


def _run(page, name):
    idle(page).evaluate(CHECKS)
    return page.evaluate("name => checks[name]()", name)
