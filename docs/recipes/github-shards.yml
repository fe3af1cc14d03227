# Four machines share the parsing; one job judges the whole.
# BUILD_IMAGE has padlint's .deb and your project's build tools.
name: padlint
on: [push, pull_request]

permissions:
  contents: read
  security-events: write
  actions: read # upload-sarif needs this in a private repository

jobs:
  shard:
    runs-on: ubuntu-latest
    container: ${{ vars.BUILD_IMAGE }}
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .padlint-cache
          key: padlint-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: padlint-${{ matrix.shard }}-
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - run: padlint show --cache-dir=.padlint-cache --shard="$SHARD/$SHARDS" --format=json -o "shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  padding:
    needs: shard
    # A skipped job would count as passed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: ${{ vars.BUILD_IMAGE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - name: Check
        run: padlint merge shard-*.json --format=github
      - name: Write the summary and the alerts
        if: ${{ !cancelled() }}
        run: |
          padlint merge shard-*.json --format=markdown >>"$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
          padlint merge shard-*.json --format=sarif -o padlint.sarif || [ $? = 1 ]
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: padlint.sarif
