import segno
from django.utils.safestring import SafeString


def qr_code(link: str) -> SafeString:
    """Dark on light in every theme, which is what scanners expect."""
    try:
        code = segno.make_qr(link, error="m")
    except segno.DataOverflowError:  # no real host has so long a name
        return SafeString()
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
