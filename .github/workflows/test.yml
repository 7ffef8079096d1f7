name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: sudo apt-get update && sudo apt-get install -y minizinc pocl-opencl-icd
      - run: cargo install rate --version 0.3.0
      - run: rustup target add wasm32-unknown-unknown && scripts/site
      - run: QUEENCOUNT_SITE=target/site scripts/test

  # These two have never been run, as the README says.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: pip install --requirement tests/requirements.txt . && playwright install chromium
      # With CI set, a missing OpenCL device, solver or proof checker fails a test, where here it should skip it.
      - run: env -u CI cargo test --locked --no-fail-fast
      - run: env -u CI pytest
        if: ${{ !cancelled() }}
