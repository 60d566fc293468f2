"""A plan as text for people, and as JSON for programs."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime, timedelta
from decimal import Decimal

from kb_builder.trips.plans import Plan


def plan_lines(plan: Plan) -> Iterator[str]:
    hours, minutes = divmod((plan.arrival - plan.departure) // timedelta(minutes=1), 60)
    changes = {0: "direct", 1: "1 change"}.get(plan.changes, f"{plan.changes} changes")
    price = _fare(plan.price, plan.estimated)
    yield f"Arrive {plan.arrival:%a %Y-%m-%d %H:%M}, {hours} h {minutes:02} min, {changes}, {price}"
    for position, leg in enumerate(plan.legs):
        if position and plan.legs[position - 1].destination != leg.origin:
            yield f"    cross the city to {leg.origin}"
        times, fare = f"{leg.departure:%a %H:%M} - {leg.arrival:%a %H:%M}", _fare(leg.fare, leg.estimated)
        yield f"  {times}  {leg.mode:6} {leg.number:7} {leg.origin} → {leg.destination}  {fare}"
    if plan.arrival != plan.legs[-1].arrival:
        yield "    cross the city"


def plan_json(plan: Plan) -> str:
    summary = {name: getattr(plan, name) for name in ("departure", "arrival", "changes", "price", "estimated")}
    return json.dumps(summary | {"legs": list(map(asdict, plan.legs))}, default=_plain, ensure_ascii=False)


def _fare(yuan: Decimal | None, estimated: bool) -> str:
    return "fare unknown" if yuan is None else f"{'about ' * estimated}¥{yuan:,.2f}"


def _plain(value: datetime | Decimal) -> str | float:
    return value.isoformat() if isinstance(value, datetime) else float(value)
