# Four machines share the parsing; one job judges the whole.
# BUILD_IMAGE has padlint's .deb and your project's build tools.
padlint-shard:
  image: $BUILD_IMAGE
  parallel: 4
  cache:
    key: padlint-$CI_NODE_INDEX
    paths: [.padlint-cache]
  script:
    - cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    - padlint show --cache-dir=.padlint-cache --shard="$CI_NODE_INDEX/$CI_NODE_TOTAL" --format=json -o "shard-$CI_NODE_INDEX.json"
  artifacts:
    paths: [shard-*.json]

padlint:
  image: $BUILD_IMAGE
  needs: [padlint-shard]
  script:
    - padlint merge shard-*.json --format=html -o padlint.html || [ $? = 1 ]
    - padlint merge shard-*.json --format=gitlab -o code-quality.json || [ $? = 1 ]
    - padlint merge shard-*.json
  artifacts:
    when: always
    expose_as: padding report
    paths: [padlint.html]
    reports:
      codequality: code-quality.json
