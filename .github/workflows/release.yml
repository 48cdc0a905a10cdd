name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The site is built once, so that every companion carries the same one.
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/caches
      - run: cargo xtask build
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist

  companion:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # Debian 12's older C library lets the program run on more systems, Colab among them.
          - os: ubuntu-latest
            container: rust:1-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
        with:
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      - if: matrix.container
        run: git config --global --add safe.directory '*'
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: dist
      - run: cargo xtask dist --site dist --verify
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ runner.os }}
          # Every system archives the same site, so one copy is enough.
          path: |
            target/dist/*.tar.gz
            ${{ runner.os != 'Linux' && '!target/dist/whichthread-site-*' || '' }}

  draft:
    needs: companion
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum -- *.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
