# Builds and tries the folder that needs no Python on each system, and attaches them all to a draft release.
# It passes actionlint, and has not been run.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A build needs the glibc of its builder or a later one, so this is the oldest Linux on offer.
          - { os: ubuntu-22.04, system: linux-x86_64, format: gztar }
          - { os: windows-2022, system: windows-x86_64, format: zip }
          - { os: macos-15, system: macos-arm64, format: gztar }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[build]"
      - run: python -m scripts.build build
      - run: python -m scripts.try_build build
      # Packed here, as an artifact keeps neither links nor the right to execute.
      - name: Pack
        shell: python
        env:
          ARCHIVE: dist/enchanted-land-${{ github.ref_name }}-${{ matrix.system }}
          FORMAT: ${{ matrix.format }}
        run: |
          import os, shutil
          shutil.make_archive(os.environ["ARCHIVE"], os.environ["FORMAT"], "build", "enchanted-land")
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
