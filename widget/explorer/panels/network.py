"""Network: its size and training. It has only controls."""

from ..panel import Panel

PARTS = ("units", "depth", "rate", "steps", "points", "netseed", "corrupt", "beta", "gamma")
PANEL = Panel("network", parts=PARTS, needs=("autoencoder",))
