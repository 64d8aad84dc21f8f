"""The next evening as a calendar event, and a hint for someone who plays against bots."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256

from fastapi import APIRouter, Response

from yourturn.hub import bots
from yourturn.limits import HEAVY
from yourturn.web.dependencies import AppServices, CurrentVisitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import json_response
from yourturn_engine.errors import refuse
from yourturn_engine.replies import Hint
from yourturn_engine.rooms.lobby import has_hints

EVENING = timedelta(hours=2)
CALENDAR = "text/calendar"
# RFC 5545, 3.3.11. The library's own escaping turns a typed backslash and N into a line break.
ESCAPES = str.maketrans({"\\": r"\\", ";": r"\;", ",": r"\,", "\n": r"\n"})

router = APIRouter(
    prefix="/api/rooms/{code}", tags=["rooms"], responses=declared_errors(403, 404, 429, 503)
)


@router.get("/next.ics", response_class=Response, responses={200: {"content": {CALENDAR: {}}}})
async def show_next_evening(code: str, visitor: CurrentVisitor) -> Response:
    # Imported here, so that a server on which nobody asks pays neither the time nor the memory.
    from icalendar import Calendar, Event
    from icalendar.prop import vInline

    room = (await visitor.visible_room(code)).room
    settings, url = room.settings, visitor.site.invitation(room.code)
    if settings.next_at is None:
        raise refuse("no_date")
    start, event, calendar = settings.next_at.astimezone(UTC), Event(), Calendar()
    event.add("uid", sha256(f"{room.code} {start}".encode()).hexdigest()[:32])
    event.add("dtstamp", datetime.now(UTC))
    event.add("dtstart", start)
    event.add("dtend", start + EVENING)
    description = "\n\n".join(filter(None, (settings.note, url)))
    event["summary"] = vInline((settings.title or "Your Turn").translate(ESCAPES))
    event["description"] = vInline(description.translate(ESCAPES))
    event.add("url", url)
    calendar.add("prodid", "-//Your Turn//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    headers = {
        "Content-Disposition": 'attachment; filename="next.ics"',
        "Cache-Control": "no-store",
    }
    return Response(calendar.to_ical(), media_type=CALENDAR, headers=headers)


@router.get("/hint", response_model=Hint, responses=declared_errors(409))
async def show_hint(code: str, visitor: CurrentVisitor, services: AppServices) -> Response:
    """What the game's best bot would play for the token's member, when `room.hints` is true."""
    state = await visitor.visible_room(code, cost=1 + HEAVY)
    member = state.room.member_with(visitor.key)
    if member is None:
        raise refuse("not_a_player")
    round_ = state.running_at(state.room.table_of(member.id))
    seat = round_.seat_of(member.id) if round_ else None
    if round_ is None or seat is None or not has_hints(round_, seat):
        raise refuse("no_hints")
    node, code = services.hub.node, state.room.code
    async with visitor.job(services.hint_jobs) as job:
        action, _ = await job.wait_for(bots.choose(node, code, round_, seat, "hard"))
    if action is None:
        raise refuse("no_hints")
    return json_response(Hint(seq=round_.seq, action=action))
