"""Headless Chromium that keeps to this machine, for the browser test and the README's screenshot."""

import re
import shutil

OFF_LOOPBACK = re.compile(r"^(?!(blob:)?http://127\.0\.0\.1[:/])")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
    "--no-proxy-server",
]


def find():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


async def launch(playwright, **options):
    """A fresh browser context. It ends with `playwright`."""
    browser = await playwright.chromium.launch(executable_path=find(), args=_QUIET)
    context = await browser.new_context(**options)
    await context.route(OFF_LOOPBACK, lambda route: route.abort())
    return context
