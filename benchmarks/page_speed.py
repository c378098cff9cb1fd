"""How soon each week is readable on a slow phone, beside the same page with stock settings."""

import gzip
import mimetypes
import re
import statistics
import subprocess
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, sync_playwright

from benchmarks.copies import build, copy_book
from booksite.export.pdf import find_chromium

RUNS = 3
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200e3, "uploadThroughput": 94e3}
READABLE = """() => {
  const raw = [...document.querySelectorAll('.math')].some(
    e => !e.querySelector('math, mjx-container, .katex, svg, img'));
  const painted = performance.getEntriesByName('first-contentful-paint').length;
  return document.readyState !== 'loading' && painted && !raw
    && document.fonts.status === 'loaded' && performance.now();
}"""


def run(scratch: Path) -> None:
    ours, stock = copy_book(scratch / "ours"), copy_book(scratch / "stock", stock=True)
    for book in (ours, stock):
        build(book)
    # The stock page gets MathJax from loopback, so that it is timed fairly.
    install = ["npm", "install", "--silent", "--prefix", str(stock / "_build/html"), "mathjax@3"]
    subprocess.run(install, check=True)
    our_url, stock_url = _serve(ours / "_build/html"), _serve(stock / "_build/html")
    print(
        "| Week | Readable | Stock | Times sooner | Transferred | Stock |" + "\n" + "|---" * 6 + "|"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for week in sorted(ours.glob("content/weeks/*.md")):
            page = f"content/weeks/{week.stem}.html"
            seconds, sizes = zip(*(_load(browser, our_url, page) for _ in range(RUNS)), strict=True)
            soon, (late, stock_size) = statistics.median(seconds), _load(browser, stock_url, page)
            times = f"{soon:.2f} s | {late:.1f} s | {late / soon:.1f}"
            row = f"| {week.stem[:2]} | {times} | {max(sizes):.0f} kB | {stock_size:.0f} kB |"
            print(row, flush=True)


def _serve(site: Path) -> str:
    """Serve a site on loopback with gzip, as a static host does."""

    @cache
    def packed(file: Path) -> bytes:
        body = re.sub(
            rb"https://cdn\.jsdelivr\.net/npm/mathjax@3[^/]*/",
            b"/node_modules/mathjax/",
            file.read_bytes(),
        )
        return gzip.compress(body, 6)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self) -> None:
            file = site / unquote(urlsplit(self.path).path).lstrip("/")
            if not file.is_file():
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "font/woff2")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(packed(file))))
            self.end_headers()
            self.wfile.write(packed(file))

        def log_message(self, *_: object) -> None:
            """Keep requests out of the results."""

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def _load(browser: Browser, origin: str, name: str) -> tuple[float, float]:
    """Give the seconds until a page is readable, and the kilobytes until the network is idle."""
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page, sizes = context.new_page(), []
        page.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        devtools = context.new_cdp_session(page)
        devtools.on("Network.loadingFinished", lambda e: sizes.append(e["encodedDataLength"]))
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(origin + name, wait_until="commit")
        readable = page.wait_for_function(READABLE, polling=50, timeout=90_000).json_value()
        page.wait_for_load_state("load", timeout=90_000)
        finished = -1
        while finished < len(sizes):
            finished = len(sizes)
            page.wait_for_timeout(1000)
    return readable / 1000, sum(sizes) / 1000
