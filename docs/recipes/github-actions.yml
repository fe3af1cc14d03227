# Installs padlint and checks the project. OWNER/padlint stands for the
# repository from which you take padlint.
name: padlint
on: [push, pull_request]

jobs:
  padlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - uses: OWNER/padlint@v0.1.0
        with:
          args: --heap-only
