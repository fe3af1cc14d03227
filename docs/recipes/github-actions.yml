name: padlint
on: [push, pull_request]

permissions:
  contents: read
  security-events: write

jobs:
  padding:
    runs-on: ubuntu-latest
    # An image with padlint's .deb and your project's build tools.
    container: ${{ vars.BUILD_IMAGE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .padlint-cache
          key: padlint-${{ github.sha }}
          restore-keys: padlint-
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - name: Check
        run: padlint --cache-dir=.padlint-cache --format=github
      - name: Write the summary and the alerts
        if: ${{ !cancelled() }}
        run: |
          padlint --cache-dir=.padlint-cache --format=markdown >>"$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
          padlint --cache-dir=.padlint-cache --format=sarif -o padlint.sarif || [ $? = 1 ]
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: padlint.sarif
