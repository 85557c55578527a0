"""The system's Firefox and WebKitGTK, driven by Selenium. Playwright drives only its own builds."""

import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support.processes import ROOT

_GECKODRIVER = ROOT / "build/geckodriver/bin/geckodriver"


@contextmanager
def _refusing_port():
    """For a proxy that refuses all, so that a browser reaches nothing beyond loopback."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox on PATH. On Debian: apt-get install firefox-esr."
    assert _GECKODRIVER.exists(), "`make test-browser` fetches geckodriver."
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with _refusing_port() as port:
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": port,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "ui.prefersReducedMotion": 1,
        }
        for name, value in preferences.items():
            options.set_preference(name, value)
        with webdriver.Firefox(options, webdriver.FirefoxService(str(_GECKODRIVER))) as driver:
            yield driver


@contextmanager
def webkit():
    program = shutil.which("WebKitWebDriver")
    assert program, "This test needs WebKitWebDriver. On Debian: apt-get install webkit2gtk-driver."
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    with _refusing_port() as port:
        for argument in (
            "--automation",
            f"--proxy=http://127.0.0.1:{port}",
            "--ignore-host=127.0.0.1",
        ):
            options.add_argument(argument)
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program)) as driver:
            yield driver
