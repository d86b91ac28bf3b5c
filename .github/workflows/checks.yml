name: Checks

on:
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        command: [test, lint, check file-by-file]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.command == 'check file-by-file'
        with:
          init-shell: none
      - run: ./dev ${{ matrix.command }}
