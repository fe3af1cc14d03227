// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What each function does with addresses, in a form that needs no AST and that
/// can be joined with the functions of other files.

#ifndef PADLINT_MODEL_FLOW_H
#define PADLINT_MODEL_FLOW_H

#include "model/Encoding.h"
#include "model/Record.h"

namespace padlint {

/// Names a function, a variable, a field or a record type alike in every file.
using SymbolKey = uint64_t;

inline SymbolKey keyOfField(SymbolKey Record, const std::string &Name) {
  return stableHash(Record, Name);
}

/// What following an address needs to know of a record type.
struct Shape {
  /// A base or a field. An array stands for its element.
  struct Part {
    std::string Name;
    /// Equal for parts of which one can be read as the other.
    uint64_t Likeness = 0;
    /// In bytes, for a scalar.
    uint64_t Size = 0;
    /// The record that it is, and the one that it points to.
    SymbolKey Nested = 0;
    SymbolKey Pointee = 0;
    bool IsBase = false;
    bool IsArray = false;

    void map(auto &IO) {
      IO("name", Name);
      IO("likeness", Likeness);
      IO("size", Size);
      IO("nested", Nested);
      IO("pointee", Pointee);
      IO("is_base", IsBase);
      IO("is_array", IsArray);
    }
  };

  SymbolKey Key = 0;
  std::string Name;
  /// Zero unless `fix` could reorder it.
  SiteId Site = 0;
  std::vector<Part> Parts;
  /// In bytes.
  uint64_t Align = 1;
  bool IsUnion = false;
  bool HasTailPadding = false;
  /// Other programs may have been built with its definition.
  bool IsInHeader = false;

  void map(auto &IO) {
    IO("key", Key);
    IO("name", Name);
    IO("site", Site);
    IO("parts", Parts);
    IO("align", Align);
    IO("is_union", IsUnion);
    IO("has_tail_padding", HasTailPadding);
    IO("is_in_header", IsInHeader);
  }
};

/// How a value is typed, as far as that tells what it may point to.
enum class Form : uint8_t {
  /// A record, or a pointer to one. All those of one type are one holder, since
  /// the type says what they hold.
  Record,
  Void,
  /// A pointer to bytes or other numbers.
  Data,
  /// An integer that is wide enough for an address.
  Integer,
  Function,
  /// A pointer to a pointer of the form Void, Data, Function or Indirect.
  Indirect,
};

/// Anything that can hold an address.
struct Holder {
  /// Zero for a parameter, a local variable or a temporary.
  SymbolKey Key = 0;
  /// For messages, if it has a key.
  std::string Name = {};
  /// For Data, the bytes of an element.
  unsigned Size = 0;
  Form Is = Form::Void;
  /// For Function: it is the function Key itself, and no variable.
  bool IsConstant = false;
  /// For Record: the routine takes its size, other than to allocate, fill or
  /// copy, so a length may travel with its address.
  bool IsMeasured = false;

  void map(auto &IO) {
    IO("key", Key);
    IO("name", Name);
    IO("size", Size);
    IO("is", Is);
    IO("is_constant", IsConstant);
    IO("is_measured", IsMeasured);
  }
};

/// An index into Routine::Holders, from 1. Zero is a value that holds no
/// address.
using HolderId = uint32_t;

struct Step {
  enum Kind : uint8_t {
    // From flows to To. Where two follow each other, the later kind prevails.
    Assign,
    Advance,  ///< By a number of bytes or elements that is computed.
    Displace, ///< By an offset that is looked up, as in a table of offsetof.
    Cut,      ///< By a constant; or with a length that is not the whole size.
    Pass,     ///< To what lies beyond the object, or to a buffer in it.

    /// To gets the address of the field Name of From, with too great a length.
    Overrun,
    /// From points to the variable To.
    PointsTo,
    /// A union holds both records.
    Overlap,

    // What is done with From.
    Access,
    /// Zero is written through it, as by a loop that clears memory.
    Clear,
    Assembly,
    BitCast,
    TakesOffset,
    /// It points to numbers or text that the program has written out.
    HoldsValues,
    IsFixedAddress,
    /// It stands for the global variable Name, which has the key Symbol.
    UsesGlobal,
    DefinesGlobal,
  };

  Kind Is = Assign;
  HolderId From = 0;
  HolderId To = 0;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Name = {};
  SymbolKey Symbol = 0;

  void map(auto &IO) {
    IO("is", Is);
    IO("from", From);
    IO("to", To);
    IO("line", Line);
    IO("column", Column);
    IO("name", Name);
    IO("symbol", Symbol);
  }
};

struct Call {
  /// Zero for a call through Pointer.
  SymbolKey Callee = 0;
  /// Qualified, as the table of functions has it.
  std::string Name;
  HolderId Pointer = 0;
  HolderId Object = 0;
  std::vector<HolderId> Arguments;
  HolderId Result = 0;
  unsigned Line = 0;
  unsigned Column = 0;
  /// The result is only tested for zero.
  bool IsOnlyTested = false;
  /// It is given the size of a record, and its result is taken for one.
  bool Allocates = false;
  /// The callee need have no body, as a pure virtual function has none.
  bool IsAbstract = false;

  void map(auto &IO) {
    IO("callee", Callee);
    IO("name", Name);
    IO("pointer", Pointer);
    IO("object", Object);
    IO("arguments", Arguments);
    IO("result", Result);
    IO("line", Line);
    IO("column", Column);
    IO("is_only_tested", IsOnlyTested);
    IO("allocates", Allocates);
    IO("is_abstract", IsAbstract);
  }
};

/// A function, or else the initializer of a global or the members of a union.
struct Routine {
  /// Its own, and those of the functions that it overrides.
  std::vector<SymbolKey> Keys;
  std::string Name;
  std::string File;
  std::vector<Holder> Holders;
  std::vector<HolderId> Parameters;
  /// The arguments that `...` takes.
  HolderId Rest = 0;
  HolderId Result = 0;
  std::vector<Step> Steps;
  std::vector<Call> Calls;
  /// It is the user's, and another file could call it.
  bool IsEntry = false;

  void map(auto &IO) {
    IO("keys", Keys);
    IO("name", Name);
    IO("file", File);
    IO("holders", Holders);
    IO("parameters", Parameters);
    IO("rest", Rest);
    IO("result", Result);
    IO("steps", Steps);
    IO("calls", Calls);
    IO("is_entry", IsEntry);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_FLOW_H
