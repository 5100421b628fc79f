"""Share: the link or snippet for the present settings. It needs no training."""

from typing import TYPE_CHECKING

from ....draw.markup import join
from ....engine.figure import Action, Session
from ....engine.messages import Answer, State
from ....engine.rules import write
from ....engine.schema import link_settings, listed, schema_of
from ....snippets import snippet
from ..panel import Panel

if TYPE_CHECKING:
    from ..settings import Settings


def share(s: "Settings", values: State, session: Session) -> Answer:
    """`values` holds the form, the site's address, and the settings as the page has them."""
    course = session.course
    if session.upload:
        return {
            "type": "answer",
            "slots": {"snippet": "", "unshared": join([course.words("share.own")])},
        }
    schema = schema_of(type(s))
    state = {name: write(getattr(s, name)) for name in schema} | {
        "panels": write([panel for panel in s.panels if panel != "share"]),
        "hide": write([part for part in s.WITHIN if part in listed(values["hide"])]),
        "show": write([part for part in s.WITHIN if part in listed(values["show"])]),
        "theme": values["theme"],
    }
    lasting = link_settings(schema, state, dict(course.opening))
    text = snippet(values["for"], values["url"], lasting, course.words, course.single_file)
    return {"type": "answer", "slots": {"snippet": join([text]), "unshared": ""}}


SAMPLE = {"for": "iframe", "url": "https://a/", "hide": "", "show": "", "theme": "auto"}
PANEL = Panel("share", actions={"share": Action(share, [SAMPLE])})
