# Installs padlint and checks the project. PADLINT_ARCHIVE is a CI variable with
# the URL of padlint's archive, and the image has curl and your build tools.
padlint:
  script:
    - mkdir /opt/padlint && curl -fsSL "$PADLINT_ARCHIVE" | tar -xz -C /opt/padlint --strip-components=1
    - export PATH=/opt/padlint/bin:$PATH
    - cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    - padlint --format=gitlab -o code-quality.json || [ $? = 1 ]
    - padlint
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
