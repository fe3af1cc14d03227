// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a function does with addresses and sizes, as a small language.
///
/// A use of a record that goes through its type leaves no fact, since no order
/// of the fields could change it. Facts start where a type is lost:
///
///     struct job *j = lib_alloc(sizeof *j);    %1 = sizeof job, 24
///                                              %2 = call lib_alloc(length %1)
///                                              retype %2 as job
///
/// Facts have no order, and need no AST, so those of many files can be linked.

#ifndef PADLINT_FACTS_FACTS_H
#define PADLINT_FACTS_FACTS_H

#include "model/Reason.h"

namespace padlint {

/// Names a function, a variable or a type alike in every file.
using SymbolKey = uint64_t;

/// A type that involves records.
struct Shape {
  enum Kind : uint8_t {
    Struct,
    Union,
    /// A record that is only declared.
    Opaque,
    /// A pointer or a function. Its parts point to the types that it names.
    Indirect,
  };

  /// A base or a field. An array stands for its element.
  struct Part {
    std::string Name = {};
    /// Equal for parts of which one can be read as the other.
    uint64_t Likeness = 0;
    /// The record that it is, and the type that it points to.
    SymbolKey Nested = 0;
    SymbolKey Pointee = 0;
    bool IsBase = false;
    bool IsArray = false;

    void map(auto &IO) {
      IO("name", Name);
      IO("likeness", Likeness);
      IO("nested", Nested);
      IO("pointee", Pointee);
      IO("is_base", IsBase);
      IO("is_array", IsArray);
    }
  };

  SymbolKey Key = 0;
  Kind Is = Struct;
  std::string Name = {};
  /// Not set for the system's records.
  Location Where = {};
  /// The SiteId of the definition. Zero unless `fix` could reorder it.
  uint64_t Site = 0;
  std::vector<Part> Parts = {};
  bool HasTailPadding = false;

  bool isOwn() const { return !Where.File.empty(); }

  void map(auto &IO) {
    IO("key", Key);
    IO("is", Is);
    IO("name", Name);
    IO("where", Where);
    IO("site", Site);
    IO("parts", Parts);
    IO("has_tail_padding", HasTailPadding);
  }
};

/// A local variable or a temporary that holds an integer, or a pointer that
/// does not point to a record. Node 0 holds a value of which nothing is known.
using Node = uint32_t;

struct Fact {
  enum Kind : uint8_t {
    // Where values come from. Each sets To.
    /// The integer Number.
    Constant,
    /// Number bytes, which is the size of one or more of Type.
    SizeOf,
    /// The offset of the field Name in Type. Other is that field's type.
    OffsetOf,
    /// The address of the field Name of Type, which has Number bytes and the
    /// type Other.
    FieldAddress,
    /// The same for a field that is an array.
    ArrayAddress,
    /// The address of the function Name. Other is its key, and Type its type.
    FunctionAddress,
    /// The untyped pointer in the field Name.
    Load,
    /// From, which points to a Type or to a number, loses that type.
    Erase,
    /// The same for `p + 1`, which may point to whatever follows a Type.
    EraseNext,

    // How they flow to To.
    Copy,
    /// From and With are the operands. Number is the product, if it is known.
    Multiply,
    Divide,
    Add,
    /// The pointer From moves by With.
    Advance,
    Subtract,

    // What becomes of From.
    /// It is taken to point to a Type, or to a number, aligned to Number bytes.
    Retype,
    /// Number bytes with the likeness Other are read or written through it.
    Access,
    /// It goes to the field Name.
    Store,
    /// It goes where no fact follows it.
    Escape,

    // What holds of Type.
    /// It takes part in a construct that is not understood, as Why tells.
    Unknown,
    /// A union lays it over Name, which has the type Other.
    Overlap,
    /// It is the type of the global variable Name, whose key is Other.
    Declare,
    Define,
  };

  Kind Is = Unknown;
  Node To = 0;
  Node From = 0;
  Node With = 0;
  SymbolKey Type = 0;
  SymbolKey Other = 0;
  uint64_t Number = 0;
  std::string Name = {};
  Code Why = Code::UnknownConstruct;
  /// Without a file, it is in that of the function.
  Location Where = {};

  void map(auto &IO) {
    IO("is", Is);
    IO("to", To);
    IO("from", From);
    IO("with", With);
    IO("type", Type);
    IO("other", Other);
    IO("number", Number);
    IO("name", Name);
    IO("why", Why);
    IO("where", Where);
  }
};

struct Argument {
  enum Kind : uint8_t {
    Other,
    /// A `void *`.
    Memory,
    /// A pointer to characters or bytes.
    Bytes,
    /// A size_t, or what is computed from a `sizeof`.
    Length,
    Integer,
  };

  Kind Is = Other;
  Node Value = 0;

  bool isUntyped() const { return Is == Memory || Is == Bytes; }

  void map(auto &IO) {
    IO("is", Is);
    IO("value", Value);
  }
};

struct Call {
  /// Zero for a call through a pointer or a table of virtual functions.
  SymbolKey Callee = 0;
  /// As the settings would name it: `free`, `std::basic_ostream::write`.
  std::string Name = {};
  /// The callee's type as the caller sees it, if that names records.
  SymbolKey Type = 0;
  std::vector<Argument> Arguments = {};
  Argument Result = {};
  /// The compiler knows what it does, whoever defines it.
  bool IsBuiltin = false;
  Location Where = {};

  void map(auto &IO) {
    IO("callee", Callee);
    IO("name", Name);
    IO("type", Type);
    IO("arguments", Arguments);
    IO("result", Result);
    IO("is_builtin", IsBuiltin);
    IO("where", Where);
  }
};

/// The facts of a function, or of another declaration that holds code.
struct FunctionFacts {
  /// Zero unless it is a function's definition.
  SymbolKey Key = 0;
  SymbolKey Type = 0;
  std::string Name = {};
  Location Where = {};
  /// The bytes of its file that a function takes.
  unsigned Begin = 0;
  unsigned End = 0;
  /// Another file could define it instead.
  bool IsShared = false;
  Node NodeCount = 1;
  std::vector<Node> Parameters = {};
  Node Result = 0;
  std::vector<Fact> Facts = {};
  std::vector<Call> Calls = {};
  // Hashes that an edit must leave alone.
  /// Of the overloads that it calls.
  uint64_t CalleeDigest = 0;
  /// Of its constants, and of the types of all but fields.
  uint64_t ValueDigest = 0;
  /// Of its implicit conversions.
  uint64_t ConversionDigest = 0;

  /// \p Inside, which is the place of a fact or a call, with its file.
  Location locate(Location Inside) const {
    if (Inside.File.empty())
      Inside.File = Where.File;
    return Inside;
  }

  void map(auto &IO) {
    IO("key", Key);
    IO("type", Type);
    IO("name", Name);
    IO("where", Where);
    IO("begin", Begin);
    IO("end", End);
    IO("is_shared", IsShared);
    IO("node_count", NodeCount);
    IO("parameters", Parameters);
    IO("result", Result);
    IO("facts", Facts);
    IO("calls", Calls);
    IO("callee_digest", CalleeDigest);
    IO("value_digest", ValueDigest);
    IO("conversion_digest", ConversionDigest);
  }
};

} // namespace padlint

#endif // PADLINT_FACTS_FACTS_H
