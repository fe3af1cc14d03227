// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What advice must know of a project besides its facts.

#ifndef PADLINT_ADVICE_PROJECTVIEW_H
#define PADLINT_ADVICE_PROJECTVIEW_H

#include "facts/Program.h"

namespace padlint {

class ProjectView {
public:
  virtual ~ProjectView() = default;

  virtual bool wants(const Record &R) const = 0;
  virtual bool isEditable(const std::string &File) = 0;
  /// The languages that may read \p File, whether or not the database has them.
  virtual Dialects dialectsOf(const std::string &File) = 0;
  /// A place at which code that was not parsed has the word \p Name, and can
  /// see the file \p Home.
  virtual std::optional<Location> findUnparsed(const std::string &Name,
                                               const std::string &Home) = 0;
  /// The same for any name through which code can reach \p Enum.
  virtual std::optional<Location> findUnparsed(const EnumTraits &Enum) = 0;
  /// Whether code that was not parsed defines the function \p Name.
  virtual bool hasOtherDefinition(const std::string &Name) const = 0;
  /// Why \p File may have users that are out of sight, or nothing.
  virtual std::string caveatOf(const std::string &File) const = 0;
  /// Why the layout of \p R is not proven free to change, or nothing.
  virtual std::string caveatOf(const Record &R) const = 0;
};

} // namespace padlint

#endif // PADLINT_ADVICE_PROJECTVIEW_H
