# Builds an archive for each system when a version is tagged, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, runner: ubuntu-22.04, script: packaging/archive }
          - { name: macos, runner: macos-latest, script: packaging/archive }
          - { name: windows, runner: ubuntu-24.04, script: packaging/windows }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: matrix.name == 'windows'
        run: |
          rustup target add x86_64-pc-windows-gnu
          sudo apt-get update
          sudo apt-get install -y g++-mingw-w64-x86-64-posix zip
      - run: ${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/skidpad-*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" skidpad-*
        env:
          GH_TOKEN: ${{ github.token }}
