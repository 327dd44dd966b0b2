# Builds the Windows installer, the portable zip and the .deb for a tag, and puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  windows:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 150
    env:
      VEDETTE_WINDOWS_LIBRARIES: /opt/vedette-windows
    steps:
      - uses: actions/checkout@v4
      # A release builds its libraries afresh, so that it has Debian's latest fixes.
      - run: scripts/windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/windows/Vedette-*
          if-no-files-found: error

  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/setup tests
      - run: cmake -S . -B build -G Ninja -DVEDETTE_TESTS=OFF
      - run: cmake --build build
      - run: cpack --config build/CPackConfig.cmake -B build
      - uses: actions/upload-artifact@v4
        with:
          name: debian
          path: build/vedette_*.deb
          if-no-files-found: error

  release:
    needs: [windows, debian]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --verify-tag --title "Vedette $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
