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
        command: [test, lint]
    steps:
      - uses: actions/checkout@v4
      - run: ./dev ${{ matrix.command }}
