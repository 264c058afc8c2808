"""Results that travel: spreadsheets, calendars and previews of links."""

import html
import re
from datetime import UTC, datetime
from urllib.parse import unquote

from icalendar import Calendar

from tests.support.races import lobby
from tests.support.tournaments import begin, create, finished, play_round, rows_of

NASTY = 'Cup"; <b>&,/ 東京'


async def preview(server, path):
    page = (await server.get(path)).body.decode()
    return [html.unescape(text) for text in re.findall(r'<meta property="og:\w+" content="([^"]*)">', page)]


async def test_a_spreadsheet_keeps_every_name_as_text(server):
    formula, japanese = entrants = [await server.client(name) for name in ("=1+1", "さくら, 桜")]
    code = await begin(formula, entrants, name=NASTY)
    await play_round(code, 1, {formula: 1, japanese: 2})
    (race,) = (await finished(server, code))["rounds"][0]["races"]

    answer = await server.get(f"/api/tournaments/{code.lower()}.csv")
    lines = [(row["place"], row["name"], row["points"], row["round_1"]) for row in rows_of(answer)]
    assert lines == [("1", "さくら, 桜", "1", "1"), ("2", "'=1+1", "0", "0")]
    assert (
        unquote(answer.headers["Content-Disposition"]) == "attachment; filename*=UTF-8''Cup_; _b_&,_ 東京.csv"
    )
    rows = rows_of(await server.get(f"/api/races/{race}.csv"))
    assert [(row["name"], row["home"]) for row in rows] == [("さくら, 桜", "2"), ("'=1+1", "1")]

    for path in (f"/t/{code}", f"/replay/{race}"):
        assert "さくら" not in (await server.get(path)).body.decode()
    assert (await preview(server, f"/replay/{race}"))[0] == "A race of Big Forty"


async def test_a_calendar_file_holds_the_start_and_the_link(server):
    ada, starts_at = await server.client(), (server.now() // 1000 + 86_400) * 1000
    code = await create(ada, name=NASTY, starts_at=starts_at)
    (event,) = Calendar.from_ical((await server.get(f"/api/tournaments/{code}.ics")).body).events
    assert (event["summary"], event["url"]) == (NASTY, f"{server.url}/t/{code}")
    assert event.start == datetime.fromtimestamp(starts_at // 1000, UTC)
    assert (await server.get(f"/api/tournaments/{await create(ada)}.ics")).json["key"] == "no_start_time"


async def test_a_weekly_calendar_file_repeats_in_its_zone(server):
    ada = await server.client()
    club = (await ada.request("create_league", name="Club"))["code"]
    code = await create(ada, club=club, weekly=True, zone="Asia/Tokyo", starts_at=server.now() + 60_000)
    calendar = Calendar.from_ical((await server.get(f"/api/tournaments/{code}.ics")).body)
    assert (calendar.events[0]["rrule"]["freq"], calendar.timezones[0]["tzid"]) == (["WEEKLY"], "Asia/Tokyo")


async def test_a_links_preview_names_the_event(server):
    (ada,) = await lobby(server, 1)
    club = (await ada.request("create_league", name=NASTY))["code"]
    assert await preview(server, f"/t/{await create(ada, name=NASTY)}") == [
        NASTY,
        "A tournament of Big Forty.",
    ]
    assert (await preview(server, f"/l/{club}/big-forty"))[0] == NASTY
    assert (await preview(server, f"/w/{ada.room['watch_code']}"))[0] == "A race of Big Forty"
    assert await preview(server, "/t/222222222") == await preview(server, "/")


async def test_previews_are_no_way_to_guess_codes(start_server):
    server = await start_server(wrong_codes_per_hour=2)
    code = await create(await server.client())
    for path in ("/t/222222222", "/r/222222"):
        await server.get(path)
    assert (await preview(server, f"/t/{code}"))[0] == "Impatience"
