"""The main widget, which compares PCA with an autoencoder. Start reading at figure.py.

What it can be asked for: parts.py, settings.py
From settings to fitted methods: data_source.py, runs.py
From those to markup: compose.py, which calls on
    the plots: plane.py (two columns), wide_view.py (more), plot_3d.py, code_plots.py
    their marks: marks.py, classes.py, row_inspector.py
    the details: scores.py, components.py, pictures.py, suggestions.py
    the panels: panel.py, panels/
Choosing how a table is read: table_controls.py, table_preview.py, column_controls.py
Taking a result elsewhere: result.py, static_html.py, exports.py, python_export.py, snippets.py
"""
