"""Replays: the timeline, its controls, the checks on the record, and the download."""

import asyncio
import json
import re
import sys

from playwright.async_api import expect

from impatience.daily.model.calendar import ONE_DAY
from tests.browser.arena import board_shows, end, enlarged, tile
from tests.browser.pages import LAN_HOST, LANDSCAPE, PHONE, axe_violations, button, check_screen, lane, sees
from tests.support.cases import win
from tests.support.daily import MONDAY, give_up, set_clock
from tests.support.races import WIN, play, race

MOVES = WIN["moves"]
MINUTE = 60_000


async def recorded_race(server):
    """Four minutes, in which Ada undoes an action and wins, and Bo restarts and gives up."""
    ada, bo = await race(server, undo="free")
    server.skip(30)
    await play(ada, MOVES[:4])
    await play(bo, ["draw", "draw"])
    server.skip(60)
    await ada.move(*MOVES[4:7])
    await ada.undo()
    await bo.restart()
    server.skip(60)
    await play(bo, MOVES[:1])
    await bo.finish()
    await ada.until(lambda room: room["players"][1]["status"] == "finished")
    server.skip(90)
    await play(ada, MOVES[4:])
    return ada, bo, (await ada.phase("finished"))["race"]


def slider(page):
    return page.get_by_role("slider", name="Time")


async def test_scrubbing_stepping_and_playing_keep_all_racers_in_step(visit, server):
    ada, bo, race_id = await recorded_race(server)
    page = await visit(f"{server.url}/replay/{race_id}?t=60", size=LANDSCAPE)
    await board_shows(page, ada, MOVES[:4])
    await board_shows(page, bo, ["draw", "draw"])
    await expect(page.get_by_role("timer")).to_contain_text("1:00")
    await check_screen(page)

    caption = page.locator(".transport-caption")
    await button(page, "Next move").click()
    await board_shows(page, ada, MOVES[:7])
    await expect(caption).to_contain_text("and 2 more moves")
    await page.keyboard.press("ArrowRight")
    await board_shows(page, ada, MOVES[:4])
    await expect(tile(page, ada)).to_contain_text("Undo")
    await page.keyboard.press("ArrowRight")
    await board_shows(page, bo, [])
    await expect(caption).to_contain_text("Restart")
    await button(page, "Previous move").click()
    await board_shows(page, bo, ["draw", "draw"])

    await tile(page, bo).click()
    await page.keyboard.press("ArrowLeft")
    await board_shows(page, None, ["draw"])
    await enlarged(page).click()

    await slider(page).fill(str(3 * MINUTE + 30_000))
    await board_shows(page, bo, MOVES[:1])
    await expect(lane(page, bo)).to_contain_text("finished")
    await expect(lane(page, ada)).to_contain_text("2 home, back at 1")
    await page.keyboard.press("Home")
    await board_shows(page, ada, [])
    await expect(lane(page, ada)).to_contain_text("stock 12")

    axis = await page.locator(".chart-grid").bounding_box()
    await page.mouse.click(axis["x"] + axis["width"] / 4, axis["y"] + axis["height"] / 2)
    await board_shows(page, bo, ["draw", "draw"])
    duration = int(await slider(page).get_attribute("max"))
    assert abs(int(await slider(page).input_value()) - duration / 4) < duration / 100

    await slider(page).fill(str(duration - 20_000))
    await page.get_by_role("combobox", name="Speed").select_option("32")
    await button(page, "All boards").click()
    await page.keyboard.press("Space")
    await board_shows(page, ada, MOVES)
    await expect(caption).to_have_text("The race is over.")
    await expect(lane(page, ada)).to_contain_text("won 4:")
    await button(page, "Play").click()
    await button(page, "Pause").click()
    await expect(caption).not_to_have_text("The race is over.")


async def test_the_record_is_checked_downloaded_and_accepted_by_verify(visit, server):
    ada, bo, race_id = await recorded_race(server)
    page = await visit(f"http://{LAN_HOST}:{server.port}/replay/{race_id}", token=ada.token, size=LANDSCAPE)
    await sees(page, "Checked in your browser")
    await expect(page.locator(".audit .passed")).to_have_count(3)
    await button(page, "Pause").click()

    async with page.expect_download() as downloading:
        await page.get_by_role("link", name="Download").click()
    file = await (await downloading.value).path()
    assert file.read_bytes() == (await server.get(f"/api/races/{race_id}")).body
    command = [sys.executable, "-m", "impatience", "verify", file, "--json"]
    verify = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    verdicts = map(json.loads, (await verify.communicate())[0].splitlines())
    assert [(each["valid"], each["status"], each["home"]) for each in verdicts] == [
        (True, "won", 52),
        (True, "playing", 1),
    ]
    assert verify.returncode == 0

    await button(page, "Results and ghosts").click()
    targets = await page.locator(".run-links a").evaluate_all("links => links.map((link) => link.pathname)")
    assert targets == [f"/{to}/{race_id}/{who.player}" for who in (ada, bo) for to in ("ghost", "review")]
    assert await axe_violations(page) == []
    await page.get_by_role("link", name="Beat my time").click()
    await sees(page, "Beat your own time")


async def test_a_record_that_was_tampered_with_is_called_out(visit, server):
    ada, bo = await race(server)
    await play(ada, MOVES[:2])
    race_id = await end([ada, bo])
    record = (await server.get(f"/api/races/{race_id}")).json
    cheat = record["players"][0] | {"timeline": [[0, "t0>f"]]}
    page = await visit(size=LANDSCAPE)
    for changes, fault in [
        (
            {"commitment": "0" * 64, "players": [cheat]},
            "The seed does not match the commitment. \u2068Ada\u2069\u200e: Action 1 breaks the rules.",
        ),
        ({"stock": record["stock"][::-1]}, "The seed does not give these cards."),
    ]:
        await page.route(
            "**/api/races/*", lambda route, _, changes=changes: route.fulfill(json=record | changes)
        )
        await page.goto(f"{server.url}/replay/{race_id}")
        await expect(page.locator(".audit-alarm")).to_have_text(f"Do not trust this record. {fault}")
        await sees(page, "The check failed")


async def test_a_four_deck_win_is_replayed_from_any_point(visit, start_server):
    server, variant = await start_server(rate_limits=False), "forty-thieves-4"
    moves = win(variant)["moves"]
    [ada] = await race(server, 1, variant)
    for part in (moves[:200], moves[200:500], moves[500:]):
        server.skip(600)
        await play(ada, part)
    page = await visit(
        f"{server.url}/replay/{(await ada.phase('finished'))['race']}", size=PHONE, reduced_motion="reduce"
    )
    await expect(button(page, "Play")).to_be_visible()
    for minutes, played in [(29, 500), (5, 0), (19, 200)]:
        await slider(page).fill(str(minutes * MINUTE))
        await board_shows(page, ada, moves[:played], variant)
    await page.keyboard.press("End")
    await board_shows(page, ada, moves, variant)


async def test_a_replay_that_is_unknown_or_not_yet_open_says_so(visit, server, expected_errors):
    expected_errors += ["status of 403", "status of 404"]
    [ada] = await race(server, 1)
    page = await visit(f"{server.url}/replay/{'0' * 16}", size=PHONE)
    await sees(page, "No such race")
    await page.goto(f"{server.url}/replay/{ada.room['race']}")
    await sees(page, "No replay yet")
    await end([ada])
    await button(page, "Try again").click()
    await board_shows(page, ada, [])


async def test_a_forged_result_is_called_out_with_its_cause(visit, server):
    ada, bo = await race(server)
    await play(ada, MOVES[:5])
    await play(bo, MOVES[:1])
    race_id = await end([ada, bo])
    record = (await server.get(f"/api/races/{race_id}")).json
    winner, loser = record["players"]
    page = await visit(size=LANDSCAPE)
    for forgery, cause in [
        ({"place": 1}, "“place” is .1., but the moves give .2."),
        ({"status": "won"}, '“status” is ."won"., but the moves give ."finished".'),
        ({"home": 52}, "“home” is .52., but the moves give .1."),
        ({"timeline": None}, "Action 1 breaks the rules"),
    ]:
        forged = record | {"players": [winner, loser | forgery]}
        await page.route("**/api/races/*", lambda route, _, forged=forged: route.fulfill(json=forged))
        await page.goto(f"{server.url}/replay/{race_id}")
        await expect(page.locator(".audit-alarm")).to_contain_text(re.compile(f"Bo.*{cause}"))


async def test_every_tab_is_on_screen_with_big_text(visit, server):
    page = await visit(f"{server.url}/replay/{await end(await race(server))}", size=(320, 640))
    await expect(button(page, "Record")).to_be_visible()
    await page.evaluate("document.documentElement.style.fontSize = '200%'")
    await button(page, "Record").click()
    for name in ("All boards", "Record", "Preferences", "Results and ghosts", "Next move"):
        await expect(button(page, name)).to_be_in_viewport(ratio=0.99)
    await expect(page.get_by_role("combobox", name="Speed")).to_be_in_viewport(ratio=0.99)


async def test_a_dailys_replay_has_the_dailys_date_in_any_zone(visit, daily_server):
    room = await give_up(await daily_server.client())
    set_clock(daily_server, MONDAY + 2 * ONE_DAY)
    # It was played at noon UTC on Monday, which is Tuesday there.
    page = await visit(f"{daily_server.url}/replay/{room['race']}", timezone_id="Pacific/Auckland")
    await expect(page.locator(".arena-title")).to_contain_text("8 Jan 2046")


async def test_a_run_that_went_through_a_cell_is_named_as_one_move(visit, server):
    (ada,) = await race(server, 1, "freecell", seed="ms-1")
    await play(ada, ["t7>c0", "t0>t7"])
    server.skip(10)
    await ada.move("t7>c1", "t7>t6", "c1>t6")
    server.skip(10)
    page = await visit(f"{server.url}/replay/{await end([ada])}?t=5")
    await button(page, "Next move").click()
    await expect(page.locator(".transport-caption")).to_contain_text("7♦ and 1 more onto 8♣")
