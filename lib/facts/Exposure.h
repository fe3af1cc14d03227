// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where a function's objects come from, and who gets their bytes. The rule for
/// exposed padding needs this, and the other facts do not tell objects apart.

#ifndef PADLINT_FACTS_EXPOSURE_H
#define PADLINT_FACTS_EXPOSURE_H

#include "facts/Facts.h"
#include "model/Type.h"

namespace padlint {

/// The index of `this` among the arguments of a call.
inline constexpr unsigned ThisArgument = 255;

/// Memory that a function has a name for.
struct TrackedObject {
  enum Kind : uint8_t {
    /// It was loaded from memory, returned by a call, or copied.
    Unknown,
    /// It was made here, and nothing has given its padding a value.
    Fresh,
    /// It starts with all its bytes set, as a static variable does.
    Cleared,
    /// The caller's.
    Parameter,
  };

  Kind Is = Unknown;
  unsigned ParameterIndex = 0;
  std::string Name = {};
  Location Where = {};
  /// The function writes to it otherwise than through its fields.
  bool IsOverwritten = false;
  /// The function computes with some of its bytes, or with each in turn.
  bool IsReadAsBytes = false;
  bool IsScanned = false;
  /// The function that has returned its address, or 0.
  SymbolKey ReturnedBy = 0;

  void map(auto &IO) {
    IO("is", Is);
    IO("parameter", ParameterIndex);
    IO("name", Name);
    IO("where", Where);
    IO("overwritten", IsOverwritten);
    IO("read_as_bytes", IsReadAsBytes);
    IO("scanned", IsScanned);
    IO("returned_by", ReturnedBy);
  }
};

/// An address within an object goes to a call. With no callee's name, the
/// function scans the bytes there itself.
struct Handover {
  unsigned Object = 0;
  SymbolKey Callee = 0;
  std::string CalleeName = {};
  unsigned Argument = 0;
  /// The record at that address, and the bytes of it that the call is told of.
  RecordId Record = 0;
  uint64_t Bytes = 0;
  /// For the source of a `memcpy`, the object that gets the bytes.
  std::optional<unsigned> CopiedTo = {};
  bool IsReadOnly = false;
  bool IsInLoop = false;
  Location Where = {};

  void map(auto &IO) {
    IO("object", Object);
    IO("callee", Callee);
    IO("callee_name", CalleeName);
    IO("argument", Argument);
    IO("record", Record);
    IO("bytes", Bytes);
    IO("copied_to", CopiedTo);
    IO("read_only", IsReadOnly);
    IO("in_loop", IsInLoop);
    IO("where", Where);
  }
};

struct ExposureFacts {
  SymbolKey Key = 0;
  std::string Name;
  bool IsConstructor = false;
  std::vector<TrackedObject> Objects = {};
  std::vector<Handover> Handovers = {};
  /// The definitions of which it makes an object, by the index of that object.
  std::vector<std::pair<unsigned, uint64_t>> Made = {};
  /// Those of which it clears some object.
  std::vector<uint64_t> ClearedSites = {};
  /// The objects whose addresses it returns.
  std::vector<unsigned> Returned = {};

  void map(auto &IO) {
    IO("key", Key);
    IO("name", Name);
    IO("constructor", IsConstructor);
    IO("objects", Objects);
    IO("handovers", Handovers);
    IO("made", Made);
    IO("cleared", ClearedSites);
    IO("returned", Returned);
  }
};

} // namespace padlint

#endif // PADLINT_FACTS_EXPOSURE_H
