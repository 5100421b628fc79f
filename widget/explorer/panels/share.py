"""The "share" panel: the link or snippet for the present settings. It needs no training."""

from ...draw.markup import join
from ...engine.figure import Action, Context
from ...engine.messages import Answer, State
from ...engine.schema import link_settings, listed, schema_of
from ...engine.settings import as_texts, to_text
from ..parts import PARTS
from ..settings import Settings
from ..snippets import snippet


def share(settings: Settings, values: State, context: Context) -> Answer:
    """Write the snippet, or say why an uploaded file cannot be shared.

    `values` holds the target (`for`), the site's `url`, and the `hide`, `show` and `theme` to use.
    """
    course = context.course
    if context.upload:
        reason = join([course.words("share.own")])
        return {"type": "answer", "slots": {"snippet": "", "unshared": reason}}
    state = as_texts(settings) | {
        "panels": to_text([panel for panel in settings.panels if panel != "share"]),
        "hide": known_parts(values["hide"]),
        "show": known_parts(values["show"]),
        "theme": values["theme"],
    }
    shared = link_settings(schema_of(Settings), state, dict(course.opening))
    text = snippet(values["for"], values["url"], shared, course.words, course.single_file)
    return {"type": "answer", "slots": {"snippet": join([text]), "unshared": ""}}


def known_parts(text: str) -> str:
    """A list of parts in its standard order, less any word that names no part."""
    names = listed(text)
    return to_text([part for part in PARTS if part in names])


SHARE = Action(
    share, [{"for": "iframe", "url": "https://a/", "hide": "", "show": "", "theme": "auto"}]
)
