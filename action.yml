name: padlint
description: Finds wasted padding in C, Objective-C and C++ records, and annotates the pull request.
inputs:
  args:
    description: Arguments for `padlint check`, such as `-p build --heap-only`.
    default: ""
  archive:
    description: The path or URL of padlint's archive. The default is the release of the repository that holds this action.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh"'
      env:
        PADLINT_ARGUMENTS: ${{ inputs.args }}
        PADLINT_ARCHIVE: ${{ inputs.archive }}
        PADLINT_REPOSITORY: ${{ github.action_repository }}
