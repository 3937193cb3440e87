name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - name: Run the gate
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: cargo test --locked

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    # Newer versions of Ubuntu do not let bubblewrap make the root in which an archive is tried.
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Make the archives
        run: .ci/release
      - name: Attach them to the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" target/archives/* --verify-tag --notes-file CHANGELOG.md
