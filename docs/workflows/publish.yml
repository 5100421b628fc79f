# Publishes the lessons on GitHub Pages. Copy it to .github/workflows/, and in the repository's
# settings choose "GitHub Actions" as the source for Pages.
name: Publish the lessons
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # A copy or submodule of dimred-widget in your repository. A git+https address works too.
      - run: pip install ./dimred-widget
      # Add --config course.toml if you have one.
      - run: dimred-widget build --out site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
