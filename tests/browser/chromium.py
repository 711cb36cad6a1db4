import os
import shutil

ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
THRIFT = ["--in-process-gpu", "--num-raster-threads=1"]  # fewer processes and threads to feed
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def find():
    """The system's Chromium, or None to use the one that Playwright installs."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch_options(light=False):
    """With `light`, the headless shell if there is one, whose pages cost far less to open. It has
    no cache for Back, and installs no apps."""
    shell = light and not os.environ.get("CHROMIUM") and shutil.which("chromium-headless-shell")
    return {"executable_path": shell or find(), "args": ARGUMENTS + (THRIFT if shell else [])}
