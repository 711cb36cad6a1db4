"""What must hold of whatever is on the screen."""

from pathlib import Path

AXE = (Path(__file__).parent / "vendor/axe-core/axe.min.js").read_text()
CHECKS = Path(__file__).with_suffix(".js").read_text()


def violations(page):
    """All that axe-core finds, its best practices and WCAG 2.2's target size included."""
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE)
    return _run(page, "violations")


def spills(page):
    """Text that is clipped, or runs out of its box or off the screen."""
    return _run(page, "spills")


def spills_on_phones(page):
    """The same, and broken words. A layout may change between these widths, so the narrowest does
    not stand for the others."""
    found, was = [], page.viewport_size
    for width in (390, 360, 320):
        page.set_viewport_size(was | {"width": width})
        found += [f"{width}: {each}" for each in _run(page, "spillsOrBreaks")]
    page.set_viewport_size(was)
    return found


def texts(page):
    return _run(page, "texts")


def everywhere(page, stops, check):
    """What the check finds at each stop of a tour, leaving out those where it finds nothing."""
    return {name: found for name in stops if (found := check(page))}


def _run(page, name):
    page.evaluate(CHECKS)
    return page.evaluate("name => checks[name]()", name)
