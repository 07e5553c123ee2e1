name: Benchmarks

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  report:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # For the commit that the targets compare with.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ".[benchmarks,dask]"
      - run: python -m venv ../release && ../release/bin/pip install "fastmaze[dask] @ git+file://$PWD@b731c03"
      - run: python benchmarks/report.py --full -k "not huge" --out report --compare docs/benchmarks/data.json
      - uses: actions/upload-artifact@v7
        with:
          name: report-${{ matrix.os }}
          path: report
      - run: python benchmarks/targets.py -k "not huge" --release ../release/bin/python
