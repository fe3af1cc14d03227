// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Answers the questions of advice from a workspace.

#ifndef PADLINT_WORKSPACE_WORKSPACEVIEW_H
#define PADLINT_WORKSPACE_WORKSPACEVIEW_H

#include "advice/ProjectView.h"
#include "workspace/DuplicateDefinitions.h"
#include "workspace/Workspace.h"

namespace padlint {

class WorkspaceView final : public ProjectView {
public:
  explicit WorkspaceView(Workspace &Project);

  bool wants(const Record &R) const override;
  bool isEditable(const std::string &File) override;
  Dialects dialectsOf(const std::string &File) override;
  std::optional<Location> findUnparsed(const std::string &Name,
                                       const std::string &Home) override;
  std::optional<Location> findUnparsed(const EnumTraits &Enum) override;
  bool hasOtherDefinition(const std::string &Name) const override {
    return Text.definesFunction(Name);
  }
  std::string caveatOf(const std::string &File) const override;
  std::string caveatOf(const Record &R) const override;

private:
  Workspace &Project;
  const Snapshot &Current;
  UnparsedText &Text;
  DuplicateDefinitions Copies;
  std::multimap<SymbolKey, const Mention *> MentionsByType;
  std::map<std::string, bool> Editable;
  std::map<std::string, Dialects> Readers;
};

} // namespace padlint

#endif // PADLINT_WORKSPACE_WORKSPACEVIEW_H
