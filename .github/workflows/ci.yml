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
      # A newer clippy has new lints, which would fail code that has not changed.
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt && rustup default 1.95.0
        shell: bash
      - name: Run the gate
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: cargo test --locked

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Let bubblewrap make the root in which an archive is tried
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Make the archives
        run: .ci/release
      - name: Attach them to the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" target/archives/* --verify-tag --notes-file CHANGELOG.md
