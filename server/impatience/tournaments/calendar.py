"""A tournament as an event for a calendar."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Alarm, Calendar, Event

from impatience.engine import VARIANTS
from impatience.tournaments.model.schedule import ANNOUNCE_MS
from impatience.tournaments.model.state import Tournament


def calendar_file(tournament: Tournament, starts_at: int, site: str) -> bytes:
    """A weekly one repeats, and leads to the club's page, since each week's has a link of its own."""
    weekly, variant = tournament.weekly, VARIANTS[tournament.options.variant]
    begins = datetime.fromtimestamp(starts_at // 1000, ZoneInfo(weekly.zone) if weekly else UTC)
    url = f"{site}/l/{tournament.club}" if weekly else f"{site}/t/{tournament.code}"
    each_round = (tournament.options.time_limit or variant.time_limit) + tournament.interval
    event, alarm, calendar = Event(), Alarm(), Calendar()
    for name, value in {
        "uid": f"{tournament.code}@impatience",
        "dtstamp": datetime.now(UTC),
        "dtstart": begins,
        "duration": timedelta(
            seconds=round(each_round * (tournament.planned_rounds + bool(tournament.final)))
        ),
        "summary": tournament.name,
        "description": f"{variant.name}\n{url}",
        "url": url,
        **({"rrule": {"freq": "weekly"}} if weekly else {}),
    }.items():
        event.add(name, value)
    alarm.add("action", "DISPLAY")
    alarm.add("description", tournament.name)
    alarm.add("trigger", timedelta(milliseconds=-ANNOUNCE_MS))
    event.add_component(alarm)
    calendar.add("prodid", "-//Impatience//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(begins.date() - timedelta(days=1), begins.date() + timedelta(days=1500))
    return bytes(calendar.to_ical())
