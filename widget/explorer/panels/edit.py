"""The "edit" panel: a handle on each training point, by which it can be moved."""

from markupsafe import Markup

from ...draw.markup import tag
from ..panel import View
from ..plane import Plane

HANDLE_RADIUS = 7


def draw(view: View) -> None:
    """Lay the handles over the plane, and put the chosen point's place in the panel's fields."""
    plane = view.plane
    assert plane is not None
    places = dict(zip(plane.data.numbers, plane.place(plane.train).tolist(), strict=False))

    # If the point asked for has been removed, the next one is chosen, or else the last.
    asked = view.settings.point
    chosen = next((number for number in places if number >= asked), max(places))
    if chosen != asked:
        view.drawing.fixes["point"] = str(chosen)
    x, y = places[chosen]
    view.drawing.controls |= {
        "point": {"value": chosen, "max": max(places)},
        "point_x": {"value": round(x, 3)},
        "point_y": {"value": round(y, 3)},
    }

    handles = [handle(plane, number, place, number == chosen) for number, place in places.items()]
    view.marks.append(tag("g", plane.frame.data_space(), *handles))
    view.marks_take_keys = True


def handle(plane: Plane, number: int, place: list[float], is_chosen: bool) -> Markup:
    """A circle on one point. Only the chosen one takes the keyboard's focus."""
    x, y = place
    cx, cy = plane.frame.at(x, y)
    attributes = {"data_handle": number, "data_at": f"{x:.3f},{y:.3f}"}
    if is_chosen:
        label = plane.words("edit.handle", number=number, at=f"({x:.2f}, {y:.2f})")
        attributes |= {"tabindex": 0, "role": "img", "aria_label": label, "data_key": "handle"}
    return tag("circle", cx=cx, cy=cy, r=HANDLE_RADIUS, **attributes)
