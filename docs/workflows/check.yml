# Fails unless the linear autoencoder equals PCA. Copy it to .github/workflows/.
name: Check the maths
on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # A copy or submodule of dimred-widget in your repository. A git+https address works too.
      - run: pip install ./dimred-widget
      - run: dimred-widget check --junit report.xml
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: check-report
          path: report.xml
