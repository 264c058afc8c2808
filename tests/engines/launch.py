"""Finding and launching Firefox and WebKit."""

import contextlib
import os
import shutil
from pathlib import Path

from pyvirtualdisplay import Display
from selenium import webdriver

from tests.support.browser import missing

# Selenium is given every path, so it has nothing to fetch. It must not try, nor report that it ran.
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}

WINDOW = (1024, 768)
QUIET_FIREFOX = {
    # With no names and no proxy, whatever the rest overlook has nowhere to go.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


def program(package, *names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"No {names[0]}: install {package}.")


def environment(home):
    """Keeps the browser out of the profile, the desktop and the proxy of whoever runs the tests."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


@contextlib.contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("Firefox", "firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        program("conda-forge's geckodriver", "geckodriver"),
        # Without this, a released Firefox ignores `services.settings.server`.
        env=environment(home) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


@contextlib.contextmanager
def webkit(home):
    driver_path = program("Debian's webkit2gtk-driver", "WebKitWebDriver")
    program("Debian's xvfb", "Xvfb")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser or missing("No MiniBrowser: install Debian's webkit2gtk-driver."))
    options.add_argument("--automation")
    with Display(size=WINDOW, manage_global_env=False) as display:
        # Drawing in software is far cheaper than emulating a graphics card.
        screen = {"DISPLAY": display.new_display_var, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(driver_path, env=environment(home) | screen)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
