"""Move points: a handle on each training point."""

from ...comparison.comparison import Kind
from ...draw.markup import tag
from ..panel import Panel, View


def draw(view: View) -> None:
    plane = view.plane
    assert plane is not None
    places = dict(zip(plane.data.numbers, plane.place(plane.train).tolist(), strict=False))
    chosen = next((number for number in places if number >= view.s.point), max(places))
    circles = []
    for number, (x, y) in places.items():
        cx, cy = plane.frame.at(x, y)
        said = view.words("edit.handle", number=number, at=f"({x:.2f}, {y:.2f})")
        focus = {"tabindex": 0, "role": "img", "aria_label": said, "data_key": "handle"}
        known = {"data_handle": number, "data_at": f"{x:.3f},{y:.3f}"}
        circles.append(
            tag("circle", cx=cx, cy=cy, r=7, **known, **(focus if number == chosen else {}))
        )
    x, y = places[chosen]
    view.drawing.controls |= {
        "point": {"value": chosen, "max": max(places)},
        "point_x": {"value": round(x, 3)},
        "point_y": {"value": round(y, 3)},
    }
    if chosen != view.s.point:
        view.drawing.fixes["point"] = str(chosen)
    view.marks.append(tag("g", plane.frame.data_space(), *circles))
    view.handled = True


PANEL = Panel("edit", (Kind.SHAPE,), draw=draw, parts=("point",))
