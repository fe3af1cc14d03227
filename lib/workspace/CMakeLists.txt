padlint_library(workspace
  SOURCES Configurations.cpp DuplicateDefinitions.cpp Macros.cpp Outline.cpp
          Proof.cpp Reach.cpp
          Snapshot.cpp Switches.cpp UnparsedText.cpp Workspace.cpp
          WorkspaceView.cpp
  USES advice project rewrite)
