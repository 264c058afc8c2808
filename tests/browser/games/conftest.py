from dataclasses import asdict

import pytest

from impatience.engine import VARIANTS
from tests.browser.pages import CLIENT

MODULES = [path.stem for path in (CLIENT / "games").glob("*.js")]


@pytest.fixture(scope="module")
async def rules(browser):
    """Maps a JavaScript function over some inputs, with every export of games/ in `rules`."""
    page = await browser.new_page()
    await page.route("**/*", lambda route: route.fulfill(path=CLIENT / route.request.url.split("/", 3)[3]))
    await page.goto("http://127.0.0.1/games/game.js")
    await page.evaluate(
        """async ([names, variants]) => {
          const modules = await Promise.all(names.map((name) => import(`/games/${name}.js`)));
          const { lookUp } = await import("/i18n/index.js");
          window.inWords = (reason) => reason && lookUp(reason.key, reason.params);
          Object.assign(window, { rules: Object.assign({}, ...modules), variants });
        }""",
        [MODULES, {name: asdict(variant) for name, variant in VARIANTS.items()}],
    )
    yield lambda function, inputs: page.evaluate(f"(inputs) => inputs.map({function})", list(inputs))
    await page.close()
