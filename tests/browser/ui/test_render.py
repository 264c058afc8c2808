"""The renderer, on a page with the server's own Content-Security-Policy."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import sees

SET_UP = """async () => {
  const root = document.createElement("div");
  document.body.replaceChildren(root);
  Object.assign(window, await import("/static/ui/render.js"), { root });
}"""
LIST = """() => {
  window.clicked = [];
  // Each item stays under the pointer, whatever the order.
  const pinned = (key) => ({ position: "absolute", top: `${"abcd".indexOf(key) * 50}px` });
  window.draw = (keys) => render(root, keys.map((key) =>
    h("p", { key, id: key, style: pinned(key) },
      h("input"), h("span", { onclick: () => clicked.push(key) }, key))));
}"""
ORDER = "[...root.children].map(({ id }) => id).join('')"


@pytest.fixture
async def page(visit, server):
    page = await visit(f"{server.url}/no/such/page")
    await sees(page, "No such page")
    await page.evaluate(SET_UP)
    return page


async def test_attributes_styles_and_text_follow_the_description(page):
    first, second, same = await page.evaluate(
        """() => {
          render(root, h("p", { class: ["a", false, "b"], hidden: true, "aria-busy": false, title: "x",
            style: { "--hue": 3, color: "red" } }, "<b>", 0, null, true));
          const [node, first] = [root.firstChild, root.innerHTML];
          render(root, h("p", { class: ["a"], hidden: false, style: { "--hue": 4 } }, "two"));
          return [first, root.innerHTML, node === root.firstChild];
        }"""
    )
    assert first == (
        '<p class="a b" hidden="" aria-busy="false" title="x" style="--hue: 3; color: red;">&lt;b&gt;0</p>'
    )
    assert second == '<p class="a" style="--hue: 4;">two</p>'
    assert same


async def test_any_list_becomes_any_other_and_keeps_its_elements(page):
    await page.evaluate(LIST)
    faults = await page.evaluate(
        f"""() => {{
          const lists = (keys) =>
            ["", ...[...keys].flatMap((key) => lists(keys.replace(key, "")).map((rest) => key + rest))];
          const faults = [];
          for (const from of lists("abcd")) for (const to of lists("abcd")) {{
            draw([...from]);
            const before = [...root.children].filter(({{ id }}) => to.includes(id));
            const input = before[1]?.firstChild;
            input?.focus();
            draw([...to]);
            const kept = before.every((node) => node.isConnected);
            if ({ORDER} !== to || !kept || (input && input !== document.activeElement))
              faults.push(`${{from}} to ${{to}}`);
          }}
          return faults;
        }}"""
    )
    assert faults == []


async def test_typing_goes_on_where_it_was_when_the_list_is_reordered(page):
    await page.evaluate(LIST)
    await page.evaluate("draw([...'abc'])")
    await page.locator("#c input").fill("held")
    await page.keyboard.press("ArrowLeft")
    await page.evaluate("draw([...'cdba'])")
    await page.keyboard.type("lo worl")
    await expect(page.locator("#c input")).to_have_value("hello world")


async def test_a_click_in_progress_survives_a_reordering(page):
    await page.evaluate(LIST)
    await page.evaluate("draw([...'abc'])")
    await page.locator("#c span").hover()
    await page.mouse.down()
    await page.evaluate("draw([...'cba'])")
    await page.mouse.up()
    assert await page.evaluate(f"[clicked, {ORDER}]") == [["c"], "cba"]


async def test_a_part_that_comes_and_goes_leaves_its_neighbour_scrolled(page):
    top = await page.evaluate(
        """() => {
          const draw = (note) => render(root, note && h("div", null, note),
            h("div", { id: "log", style: { height: "50px", overflow: "auto" } },
              h("p", { style: { height: "500px" } })));
          draw("");
          document.getElementById("log").scrollTop = 120;
          draw("A note");
          return document.getElementById("log").scrollTop;
        }"""
    )
    assert top == 120


async def test_only_the_latest_handler_is_called_and_onmount_once(page):
    calls = await page.evaluate(
        """() => {
          const calls = [];
          for (const name of ["first", "second", null]) {
            render(root, h("button", { onclick: name && (() => calls.push(name)),
              onmount: (node) => calls.push(node.isConnected) }));
            root.firstChild.click();
          }
          return calls;
        }"""
    )
    assert calls == [True, "first", "second"]


async def test_controls_are_put_back_unless_the_text_is_the_players(page):
    await page.evaluate(
        """() => {
          window.draw = () => render(root, h("input", { type: "checkbox", checked: false }),
            h("select", { value: "b" }, ["a", "b"].map((value) => h("option", { value }, value))),
            h("input", { defaultValue: "Ada" }));
          draw();
        }"""
    )
    await expect(page.get_by_role("textbox")).to_have_value("Ada")
    await page.get_by_role("checkbox").check()
    await page.get_by_role("combobox").select_option("a")
    await page.get_by_role("textbox").fill("Bo")
    await page.evaluate("draw()")
    await expect(page.get_by_role("checkbox")).not_to_be_checked()
    await expect(page.get_by_role("combobox")).to_have_value("b")
    await expect(page.get_by_role("textbox")).to_have_value("Bo")


async def test_what_is_inside_an_svg_is_svg(page):
    width = await page.evaluate(
        """() => {
          for (const r of [2, 5])
            render(root, h("svg", { viewBox: "0 0 10 10" }, h("g", null, h("circle", { r }))));
          return root.querySelector("circle").getBBox().width;
        }"""
    )
    assert width == 10


async def test_islands_and_strangers_are_left_alone(page):
    states = await page.evaluate(
        """() => {
          const island = element("div");
          const draw = (where) => {
            render(root, h("main", null, where === "main" && island),
              h("aside", null, where === "aside" && island));
            return root.innerHTML;
          };
          draw("aside");
          island.append("cards");
          root.prepend("toast");
          return ["aside", "main", "aside", "nowhere"].map(draw);
        }"""
    )
    aside = "toast<main></main><aside><div>cards</div></aside>"
    assert states == [
        aside,
        "toast<main><div>cards</div></main><aside></aside>",
        aside,
        "toast<main></main><aside></aside>",
    ]
