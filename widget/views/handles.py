"""Hands on the data: a handle on each training point."""

from ..comparison.edits import FIRST_ADDED
from ..draw.markup import Html, tag
from .plane import Plane


def handles(plane: Plane) -> tuple[Html, dict[str, dict[str, object]]]:
    """The marks that go over the plot, and what the panel's controls show."""
    places, numbers = plane.place(plane.train).tolist(), plane.data.numbers
    chosen = min(plane.base.settings.point, len(places))
    circles = []
    for i, (x, y) in enumerate(places, 1):
        cx, cy = plane.frame.at(x, y)
        said = plane.words("edit.handle", number=i, at=f"({x:.2f}, {y:.2f})")
        focus = {"tabindex": 0, "role": "img", "aria_label": said, "data_key": "handle"}
        known = {"data_handle": i, "data_number": numbers[i - 1], "data_at": f"{x:.3f},{y:.3f}"}
        circles.append(tag("circle", cx=cx, cy=cy, r=7, **known, **(focus if i == chosen else {})))
    x, y = places[chosen - 1]
    controls: dict[str, dict[str, object]] = {
        "point": {"value": chosen, "max": len(places)},
        "point_x": {"value": round(x, 3)},
        "point_y": {"value": round(y, 3)},
    }
    layer = tag("g", plane.frame.data_space(), *circles, data_first_added=FIRST_ADDED)
    return layer, controls
