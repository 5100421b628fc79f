"""Speed, measured side by side in one run: `make bench`. docs/performance.md has the figures."""
