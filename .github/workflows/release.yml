# A tag such as v0.5.0 publishes a release. A run by hand only builds one. docs/releasing.md has the set-up.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: scripts/pack
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist

  sources:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - name: Check that the tag is the version, and that the changelog has it
        if: github.event_name == 'push'
        run: |
          version=$(cargo pkgid --package queencount-cli | sed 's/.*[#@]//')
          test "$GITHUB_REF_NAME" = "v$version"
          grep -Fx "## $version" CHANGELOG.md
      - run: cargo package --locked -p queencount -p queencount-judge -p queencount-cli
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-source
          path: dist

  github:
    if: github.event_name == 'push'
    needs: [pack, sources]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Make the release, with its section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md > notes.md
          (cd dist && sha256sum -- * > ../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md dist/* SHA256SUMS

  pypi:
    if: github.event_name == 'push'
    needs: [pack, sources]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Leave out the packed commands, whose names have a target after the version
        run: rm dist/queencount-*-*.tar.gz dist/*.zip
      - uses: pypa/gh-action-pypi-publish@release/v1

  crates:
    if: github.event_name == 'push'
    needs: [pack, sources]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - id: crates
        uses: rust-lang/crates-io-auth-action@v1
      - run: cargo publish --locked -p queencount -p queencount-judge -p queencount-cli
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.crates.outputs.token }}
