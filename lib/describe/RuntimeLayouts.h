// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Layouts as the running program has them, which for Objective-C takes the
/// whole project to know.

#ifndef PADLINT_DESCRIBE_RUNTIMELAYOUTS_H
#define PADLINT_DESCRIBE_RUNTIMELAYOUTS_H

#include "rules/ObjCRuntime.h"

namespace padlint {

/// Joins the views that different files have of each Objective-C class. For
/// any other record it passes on what the rules say.
class RuntimeLayouts {
public:
  /// \p GivenSizes has the unrounded bytes of classes that are out of sight.
  RuntimeLayouts(const Program &Source,
                 const std::map<std::string, uint64_t> &GivenSizes);

  LayoutEngine &engine() { return Engine; }

  /// False for a view of a class that another file knows better.
  bool isBestView(RecordId Id) const;

  /// The best view of the superclass of \p Class, or 0.
  RecordId superclassOf(RecordId Class) const;

  /// \p Class and its superclasses, nearest first.
  SmallVector<RecordId> chainOf(RecordId Class) const;
  /// The nearest class, from \p Class up, whose ivars are not all known.
  StringRef unseenClass(RecordId Class) const;

  ClassLoader loader(RecordId Class);
  Layout layout(RecordId Id, const FieldOrder &Order);
  Layout layout(RecordId Id);

private:
  using ClassKey = std::pair<StringRef, StringRef>;
  ClassKey keyOf(const Record &Class) const;
  RecordId bestView(RecordId View) const;
  std::optional<uint64_t> givenBits(const Record &Class) const;

  const Program &Source;
  const std::map<std::string, uint64_t> &GivenSizes;
  LayoutEngine Engine;
  /// By platform and name.
  std::map<ClassKey, SmallVector<RecordId, 1>> Views;
};

} // namespace padlint

#endif // PADLINT_DESCRIBE_RUNTIMELAYOUTS_H
