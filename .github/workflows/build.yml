name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  unix:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      # With CI=true, a test that finds no X server fails instead of being skipped.
      - run: CI=${{ runner.os == 'Linux' }} make test
      - name: Use the installed package
        run: |
          cmake --install build --prefix "$RUNNER_TEMP/flickbook"
          cmake -S tests/outside -B build-outside -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/flickbook"
          cmake --build build-outside
          ctest --test-dir build-outside --output-on-failure

  mingw:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          pacboy: >-
            gcc:p cmake:p ninja:p libpng:p giflib:p libdeflate:p libwebp:p libjpeg-turbo:p jansson:p expat:p SDL2:p pango:p pkgconf:p
      - run: cmake --preset test -G Ninja
      - run: cmake --build build
      - run: ctest --test-dir build --output-on-failure --no-tests=error

  msvc:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: cmake --preset core -DFLICKBOOK_TESTS=ON
      - run: cmake --build build/core --config Release
      - run: ctest --test-dir build/core -C Release --output-on-failure --no-tests=error
