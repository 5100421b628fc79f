"""The depth that opens on request: one file a panel, in the order of their buttons."""

from . import code, data, edit, learn, network, save, seeds, share, sweep

PANELS = {
    module.PANEL.name: module.PANEL
    for module in (learn, code, data, edit, network, seeds, sweep, save, share)
}
