"""Markup, charts and bitmaps. Nothing here knows about PCA."""
