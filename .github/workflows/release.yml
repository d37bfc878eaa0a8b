name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, parts: binary wheel web }
          - { os: macos-latest, parts: binary wheel }
          - { os: windows-latest, parts: binary wheel }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: scripts/dist ${{ matrix.parts }}
        shell: bash
        env: { PYTHON: python }
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: target/dist
      - if: contains(matrix.parts, 'web')
        uses: actions/upload-pages-artifact@v3
        with: { path: web/dist }

  publish:
    needs: build
    runs-on: ubuntu-latest
    environment: github-pages
    permissions: { contents: write, id-token: write, pages: write }
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: dist-*, merge-multiple: true, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/deploy-pages@v4
