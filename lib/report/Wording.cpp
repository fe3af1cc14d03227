// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Wording.h"

#include "model/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

/// `{N}` stands for name number N. The details follow the text.
static StringRef patternOf(Code Is) {
  switch (Is) {
  case Code::Verbatim:
  case Code::CompileError:
  case Code::MissingHeader:
  case Code::MissingInput:
    return "{0}";
  case Code::MoreErrors:
    return " (and {0})";
  case Code::WhileParsing:
    return ", while parsing {0}";
  case Code::Unparsable:
    return "Clang could not parse it";
  case Code::StaleDatabase:
    return "{0}; if the compilation database is stale, generate it again";
  case Code::MissingFolder:
    return "cannot enter the folder '{0}': {1}";
  case Code::UnknownLanguage:
    return "not a C, Objective-C or C++ file by its name; to read it as one, "
           "add '-- -x c' or the like";
  case Code::BadCommand:
    return "Clang cannot run its command";
  case Code::BecauseOf:
    return ": {0}";
  case Code::MissingResponseFile:
    return "the response file '{0}' does not exist";
  case Code::MissingConfiguration:
    return "the --config file '{0}' does not exist";
  case Code::ForeignBinary:
    return "its DWARF has none of these records; it is of other sources or "
           "another target, or was built with -g1";
  case Code::BadModule:
    return "the module '{0}' does not compile: {1}";
  case Code::TimedOut:
    return "parsing took longer than the limit of {0} s (--timeout)";
  case Code::OutOfMemory:
    return "parsing needed more than the limit of {0} MiB (--memory-limit)";
  case Code::Crashed:
    return "the parser crashed: {0}";
  case Code::RecordSkipped:
    return "'{0}' is skipped: ";
  case Code::InSuperclass:
    return "in its superclass '{0}', ";
  case Code::ErrorInDefinition:
    return "{0}, in `{1}`";
  case Code::InvalidRecord:
    return "it did not parse";
  case Code::InvalidField:
    return "'{0}' did not parse";
  case Code::UnknownFieldType:
    return "'{0}' has the type '{1}', which could not be laid out";
  case Code::UnknownBase:
    return "its base '{0}' could not be laid out";
  case Code::UnknownMacro:
    return "'{0}' may be a macro of a missing header";
  case Code::UnknownPropertyMacro:
    return "'{0}' may be a macro of a missing header that declares or "
           "implements a property; define it with --extra-arg=-includeHEADER";
  case Code::MissingOwnInterface:
    return "its @interface was not found";
  case Code::MissingInterface:
    return "the @interface was not found";
  case Code::TooLarge:
    return "it is past the limit of 2^57 bytes";
  case Code::TooManyBases:
    return "it is past the limit of 100000 paths to bases";
  case Code::UnknownValueType:
    return "'{0}' depends on the unknown type '{1}'; declare that in a header, "
           "and pass --extra-arg=-includeHEADER";
  case Code::UndecidedMacro:
    return "an #if tests '{0}', which a missing header may define; pass "
           "--extra-arg=-D{0} or --extra-arg=-U{0}";
  case Code::UnknownProperty:
    return "the property '{0}' comes from a missing header; declare its ivar, "
           "or the property itself";
  case Code::LostDeclaration:
    return "`{0}` did not parse";
  case Code::MissingExtension:
    return "the missing header '{0}' may add ivars";
  case Code::IncompletePart:
    return "'{0}' is not known in full";

  case Code::TraceEvent:
    return "it is a trace event, whose layout user space reads";
  case Code::KeepComment:
    return "it is marked 'padlint: keep'";
  case Code::KeepSetting:
    return "the settings keep it";
  case Code::ExactSizeSetting:
    return "the settings give it an exact size";
  case Code::CacheLineSetting:
    return "the settings place its fields on cache lines";
  case Code::OwnCacheLine:
    return "'{0}' starts a cache line of its own";
  case Code::ExplicitPadding:
    return "'{0}' is explicit padding, as in a wire or register format";
  case Code::AssertedSize:
    return "a static_assert states its size";
  case Code::AssertedOffsets:
    return "a static_assert states its offsets";
  case Code::ProfileLineMoved:
    return "the profile is of other sources: it has a call on this line, and "
           "the file has none; rebuild, and record it again";
  case Code::ProfileSizeDiffers:
    return "the profile is of other sources or flags: this line asks for {0} "
           "bytes, and the profile has {1}; rebuild, and record it again";
  case Code::UnknownTarget:
    return "'{0}' builds it for another machine, and padlint cannot tell "
           "which; give --target with a triple whose types have the same sizes";
  case Code::ProgramAsInput:
    return "this is a program, and no source file; to count its heap, give it "
           "to 'padlint census' with --run";
  case Code::ProfileAttached:
    return "heaptrack was attached to a running program, and misses what that "
           "had allocated before; start the program under heaptrack, or with "
           "--run";
  case Code::ProfileCutShort:
    return "the profile is cut short, and may lack the peak; copy it whole, or "
           "record it again and let the profiler finish";
  case Code::ProfileEndsEarly:
    return "the profile lacks the last allocations, since the program ended by "
           "_exit, exec or a signal; have it return from main or call exit";
  case Code::ProfileLacksBinary:
    return "cannot read '{0}', so the calls in it have no names; if it has "
           "moved, give it with --binary";
  case Code::ProfileLinesSkipped:
    return "the profile has damage in {0}, so it may lack some blocks; record "
           "it again";
  case Code::HiddenAllocator:
    return "heaptrack cannot see this program's allocator, {0}, which it links "
           "statically or calls by its own names; build it with the C "
           "library's malloc, or with the allocator's profiler (jemalloc's "
           "--enable-prof)";
  case Code::HiddenChild:
    return "heaptrack does not see what a child allocates after '{0}'; if the "
           "child does the work, run the program in the foreground as one "
           "process";
  case Code::HiddenMemalign:
    return "heaptrack does not see the blocks of '{0}'; call aligned_alloc or "
           "posix_memalign instead, or record with DHAT";
  case Code::HiddenNew:
    return "the profile has no C++ objects, since the allocator {0} has an "
           "operator new that heaptrack cannot see; record it with --run, "
           "which avoids that, or with the allocator's own profiler";
  case Code::HiddenResident:
    return "most of the memory is not in this census: the program had {0} "
           "bytes resident, and the profile explains {1}; the rest may be from "
           "mmap, a forked child, or an allocator that the profiler cannot "
           "see; --allow-errors accepts that";
  case Code::SavingToTry:
    return "saves {0}; 'padlint fix' can try it";
  case Code::SavingOutOfReach:
    return "saves {0}; 'padlint fix' cannot apply it: ";
  case Code::InMacro:
    return "it is written in a macro";
  case Code::InSystemHeader:
    return "it is in a system header";
  case Code::PublicSetting:
    return "the settings mark its header as public ABI";
  case Code::Generated:
    return "its file is generated";
  case Code::VendoredFolder:
    return "it is in the vendored folder '{0}'; --allow=vendored edits it "
           "anyway";
  case Code::InBuildFolder:
    return "it would take an edit in the build folder, where files are "
           "generated";
  case Code::IgnoredByGit:
    return "Git ignores '{0}', so the build probably makes it";
  case Code::ReadOnly:
    return "a file is read-only";
  case Code::InitializerNotOurs:
    return "an initializer cannot be mended: ";
  case Code::UserFailed:
    return "a file that can use it failed to parse";
  case Code::UserLacksSDK:
    return "a file that can use it does not parse in full without an SDK";
  case Code::UserBehindMissingHeader:
    return "a header was not found, and may be what leads to it";
  case Code::UserNotNamed:
    return "a file that was not named includes its header; name that too, or "
           "use a compilation database";
  case Code::LoneDuplicate:
    return "another file defines it too, and that copy would not change alike";
  case Code::NoImplementation:
    return "its @implementation is not in sight";
  case Code::SharesBytes:
    return "it is a union, whose members may be read as each other";
  case Code::KeptField:
    return "'{0}' is marked 'padlint: keep'";
  case Code::Inside:
    return "inside '{0}', ";
  case Code::DefaultedOrdering:
    return "its defaulted <=> compares the fields in order";
  case Code::TemplateArgument:
    return "a value of it is a template's argument";
  case Code::DependentBinding:
    return "a structured binding in a template names its fields in order";
  case Code::ReadsOwnField:
    return "an initializer reads '{0}' of the same object";
  case Code::EvaluationOrder:
    return "an initializer's values have side effects, in the order of the "
           "fields";
  case Code::MacroValues:
    return "one macro gives the values of several fields";
  case Code::NoSmallerOrder:
    return "no order that keeps the program's meaning is smaller";
  case Code::IfCrossesDeclaration:
    return "an #if crosses one of its declarations";
  case Code::IfCrossesBrace:
    return "an #if crosses one of its braces";
  case Code::BraceNotFound:
    return "its opening brace is not where the parser saw it";
  case Code::IfInDeclaration:
    return "an #if is inside a declaration that must be split";
  case Code::UnsplittableDeclaration:
    return "a declaration of several fields cannot be split";
  case Code::ImplementationInMacro:
    return "its @implementation is written in a macro";
  case Code::LabelInIf:
    return "an access label is inside an #if with fields";
  case Code::FieldsOutsideBraces:
    return "some of its fields are not written between its braces";
  case Code::FieldsIndistinct:
    return "its fields cannot be told apart in the text";
  case Code::MacroStandsForValues:
    return "a macro or a pack stands for several values of an initializer";
  case Code::CannotDesignate:
    return "an initializer leaves out fields, and cannot name the others";
  case Code::InitializerNotEditable:
    return "an initializer that goes by position cannot be edited";
  case Code::IfAmongValues:
    return "an initializer has an #if among its values";
  case Code::ValuesIndistinct:
    return "an initializer's values cannot be told apart";
  case Code::SharedInitializer:
    return "a macro or template initializes it and another record with one "
           "list";
  case Code::ConflictingEdits:
    return "one piece of text would need two different edits";
  case Code::BreaksBuild:
    return "the edited code does not compile: ";
  case Code::NewWarning:
    return "the edited code has a new warning, -W{0}";
  case Code::ChangesMeaning:
    return "a call, a type or a constant in '{0}' would change";
  case Code::TestFailed:
    return "the tests do not pass with its edits";
  case Code::TestHung:
    return ": they ran past their time limit";
  case Code::ReadWhileBuilt:
    return "a function that its initializers call may read '{0}' half built";
  case Code::NarrowedField:
    return "'{0}' is narrowed, but {1}";
  case Code::WrongSize:
    return "'{0}' would not have the promised size";
  case Code::ChangesFields:
    return "the fields of '{0}' would change";
  case Code::ChangesValues:
    return "an initializer would give a field another value";
  case Code::PublicInterface:
    return "callers of the exported '{0}' can see it; --allow=abi edits it "
           "anyway";
  case Code::KernelInterface:
    return "the kernel shares it with user space; --allow=abi edits it anyway";
  case Code::LoadedCode:
    return "it goes to or comes from code that is loaded at run time; "
           "--allow=abi edits it anyway";
  case Code::OwnLicence:
    return "'{0}' has a licence of its own; --allow=vendored edits it anyway";
  case Code::Submodule:
    return "'{0}' is a Git checkout of its own; --allow=vendored edits it "
           "anyway";
  case Code::VolatileMember:
    return "'{0}' is volatile, as in a register map or a DMA descriptor";
  case Code::InSection:
    return "'{0}' is placed in the section '{1}'";
  case Code::FixedAddress:
    return "it is laid over a fixed address";
  case Code::UndefinedVariable:
    return "no C file in sight defines '{0}'";
  case Code::Assembly:
    return "assembly code can reach it";
  case Code::UnknownFunction:
    return "it goes to or comes from '{0}', whose code is out of sight";
  case Code::Unproven:
    return "not proven: ";
  case Code::StartsWith:
    return "through '{0}', with which it starts, ";
  case Code::UnknownConstruct:
    return "no rule covers what '{0}' does with it";
  case Code::PassedUntyped:
    return "it goes to or comes from '{0}' as plain memory";
  case Code::IndirectCall:
    return "it goes to or comes from a function pointer as plain memory";
  case Code::AddressEscapes:
    return "its address is kept or used without its type";
  case Code::CastFromUntyped:
    return "a pointer of unknown origin is cast to it";
  case Code::AllocatedWithoutSize:
    return "its memory is allocated by a size that is not its own";
  case Code::NotWholeObjects:
    return "'{0}' does more with it than move or clear whole objects";
  case Code::SizeUsed:
    return "its size is used for more than to allocate, copy or count";
  case Code::OffsetUsed:
    return "the offset of '{0}' is used for more than container_of";
  case Code::FieldEscapes:
    return "the address of '{0}' may be used beyond that field";
  case Code::ConflictingTypes:
    return "files declare '{0}' with different types or definitions";
  case Code::IncludeFolder:
    return "its header is under include/, so it may have users elsewhere";
  case Code::NoMain:
    return "it is in a header and no file defines main, so it may have users "
           "elsewhere";
  case Code::JoinsBitFields:
    return "'{0}' and '{1}' become one memory location, on which threads or "
           "interrupts may race";
  case Code::SharedFront:
    return "it starts with the same fields as '{0}', and both are cast";
  case Code::ReadByFunction:
    return "'{0}' depends on its bytes";
  case Code::ReachedFrom:
    return "by way of a pointer in '{0}', ";
  case Code::ReadAsBytes:
    return "it is read or written as bytes or numbers";
  case Code::ReadAsFirstMember:
    return "a pointer to it may be read as its first member";
  case Code::OrderedByBytes:
    return "it is ordered by its bytes";
  case Code::BitCast:
    return "bit_cast copies its bytes";
  case Code::PartOfBytes:
    return "'{0}' covers a part of its bytes, or is given its size as a number";
  case Code::ReadAs:
    return "the same memory is read as '{0}' and as '{1}'";
  case Code::UnionWith:
    return "a union lays it over '{0}'";
  case Code::BufferIsCast:
    return "'{0}' is read in wider units, and must stay aligned";
  case Code::SeparateBitFields:
    return "its bit-fields are separate memory locations, and the program "
           "starts threads";
  case Code::StepLosesType:
    return "its address loses its type here";
  case Code::StepPassed:
    return "it is passed to '{0}'";
  case Code::TrailingArray:
    return "'{0}' is a trailing array";
  case Code::OffsetBoundsRange:
    return "the offset of '{0}' bounds a range of its bytes";
  case Code::ReadsPastField:
    return "a cast reads past the end of '{0}'";
  case Code::FieldAsArray:
    return "the address of '{0}' may serve as an array";
  case Code::StepsFromField:
    return "pointer arithmetic steps from '{0}' to other fields";
  case Code::FieldIsBound:
    return "the address of '{0}' is a bound";
  case Code::StatedSize:
    return "the code states its size";
  case Code::StatedOffset:
    return "the code states the offset of '{0}'";
  case Code::ContinuedComment:
    return "the comment on '{0}' continues the one above it";
  case Code::Unsearched:
    return "the code that the build leaves out is too large to search";
  case Code::NamedUnparsed:
    return "it is named ";
  case Code::InOtherLanguage:
    return "in a file in another language, or in a template for the build";
  case Code::InBranch:
    return "in an inactive #if branch that was not parsed";
  case Code::InDroppedArgument:
    return "in an argument that its macro drops";
  case Code::InUnusedMacro:
    return "in a macro that is never used";
  case Code::InTemplate:
    return "in a template that is never instantiated, or a branch that it "
           "discards";
  case Code::InOmittedFile:
    return "in a file that the database omits, and that was not parsed";
  case Code::FolderReadOnly:
    return "a file is in a folder that is read-only";
  }
  llvm_unreachable("unknown code");
}

std::string spell(const Reason &Why) {
  std::string Text = fillIn(patternOf(Why.Is), Why.Names);
  for (const Reason &Detail : Why.Details)
    Text += spell(Detail);
  return Text;
}

std::string spellWithNotes(const Finding &F) {
  std::string Text = F.Message;
  for (const Reason &Note : F.Notes)
    Text += "\n" + spell(Note);
  return Text;
}

} // namespace padlint
