"""Build time only: fetch, trace, trim and pack Pyodide, and bundle the scripts."""
