"""The depth that opens on request: one file a panel, in the order of their buttons."""

from . import code, components, data, decode, edit, learn, network, rows, save, seeds, share, sweep

ORDER = (learn, code, decode, components, rows, data, edit, network, seeds, sweep, save, share)
PANELS = {module.PANEL.name: module.PANEL for module in ORDER}
