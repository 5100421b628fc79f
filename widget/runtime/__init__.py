"""Prepares what the browser runs: it fetches, trims and packs Pyodide, and bundles the scripts."""
