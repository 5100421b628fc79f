"""The main widget: its settings, views, panels and exports."""
