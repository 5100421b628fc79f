"""Share: the link or snippet for the present settings. It needs no training."""

from typing import TYPE_CHECKING

from ...draw.markup import join
from ...engine.figure import Action, Context
from ...engine.messages import Answer, State
from ...engine.schema import link_settings, listed, schema_of
from ...engine.settings import to_text
from ..panel import Panel
from ..snippets import snippet

if TYPE_CHECKING:
    from ..settings import Settings


def share(s: "Settings", values: State, context: Context) -> Answer:
    """`values` holds the form, the site's address, and the settings as the page has them."""
    course = context.course
    if context.upload:
        return {
            "type": "answer",
            "slots": {"snippet": "", "unshared": join([course.words("share.own")])},
        }
    schema = schema_of(type(s))
    state = {name: to_text(getattr(s, name)) for name in schema} | {
        "panels": to_text([panel for panel in s.panels if panel != "share"]),
        "hide": to_text([part for part in s.WITHIN if part in listed(values["hide"])]),
        "show": to_text([part for part in s.WITHIN if part in listed(values["show"])]),
        "theme": values["theme"],
    }
    lasting = link_settings(schema, state, dict(course.opening))
    text = snippet(values["for"], values["url"], lasting, course.words, course.single_file)
    return {"type": "answer", "slots": {"snippet": join([text]), "unshared": ""}}


SAMPLE = {"for": "iframe", "url": "https://a/", "hide": "", "show": "", "theme": "auto"}
PANEL = Panel("share", actions={"share": Action(share, [SAMPLE])})
