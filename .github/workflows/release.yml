# A tag such as v0.1.0 becomes a release with the archive and the .deb.
name: release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # This system sets the oldest glibc on which the archive runs.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package
      - name: Check that the tag names this version
        run: test -f "build/padlint-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            build/padlint-*.tar.gz
            build/padlint_*.deb

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes padlint*
        env:
          GH_TOKEN: ${{ github.token }}
