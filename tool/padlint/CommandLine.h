// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The verbs and options, with their help. Options.cpp gives them meaning.

#ifndef PADLINT_TOOL_COMMANDLINE_H
#define PADLINT_TOOL_COMMANDLINE_H

#include "Options.h"
#include "llvm/Support/CommandLine.h"

namespace padlint {

namespace cl = llvm::cl;

/// Registers an option with several verbs.
struct For {
  For(std::initializer_list<cl::SubCommand *> Verbs) : Verbs(Verbs) {}
  void apply(cl::Option &Option) const {
    for (cl::SubCommand *Each : Verbs)
      Option.addSubCommand(*Each);
  }
  SmallVector<cl::SubCommand *> Verbs;
};

struct CommandLine {
  cl::SubCommand Check{
      "check",
      "Report the records that a new order would shrink (the default)"};
  cl::SubCommand Show{
      "show", "Print layouts: fields, holes, heap buckets and the best order"};
  cl::SubCommand Verify{
      "verify", "Compare padlint's layouts with Clang's, or with a binary's"};
  cl::SubCommand Fix{
      "fix", "Reorder fields, and mend the code that depends on their order"};
  cl::SubCommand Diff{"diff", "Show what changed between two JSON reports"};
  cl::SubCommand Merge{"merge", "Join the JSON reports of shards"};
  cl::SubCommand Serve{"lsp", "Run a language server on stdin and stdout"};
  cl::SubCommand Census{
      "census", "Count the bytes of a real run, and plan what to do first"};
  cl::SubCommand Advise{"advise",
                        "Find the savings that need more than a new order"};

  For Parsing{&Check, &Show, &Verify, &Fix, &Census, &Advise};
  For Building{&Check, &Show, &Verify, &Fix, &Census, &Advise, &Serve};
  For Judging{&Check, &Show, &Verify, &Fix, &Census, &Advise, &Merge, &Serve};
  For Gating{&Check, &Merge};
  For Counting{&Check, &Fix, &Census, &Advise};
  For Printing{&Check, &Show, &Verify, &Diff, &Merge, &Fix, &Census, &Advise};

  cl::list<std::string> Paths{
      cl::Positional, cl::desc("[FILE | DIR]... [-- COMPILER_FLAGS]"), Parsing};
  cl::list<std::string> Compared{cl::Positional, cl::desc("OLD NEW"),
                                 cl::sub(Diff)};
  cl::list<std::string> Shards{cl::Positional, cl::desc("REPORT..."),
                               cl::sub(Merge)};
  cl::opt<std::string> Database{
      "p",
      cl::desc("The build folder, the compilation database in it, or an\nXcode "
               "project or workspace"),
      cl::value_desc("path"), Building};
  cl::list<std::string> XcodeTargets{
      "xcode-target",
      cl::desc("Take only this target of the Xcode project; repeatable"),
      cl::value_desc("name"), Parsing};
  cl::opt<std::string> XcodeConfiguration{
      "xcode-configuration",
      cl::desc(
          "Take this configuration of the Xcode project; default: Release"),
      cl::value_desc("name"), Parsing};
  cl::list<std::string> Targets{
      "target",
      cl::desc("Lay out for this target instead of the command's; repeatable"),
      cl::value_desc("triple"), Building};
  cl::list<std::string> ExtraArgs{"extra-arg",
                                  cl::desc("Add this to every compile command"),
                                  cl::value_desc("arg"), Building};
  cl::list<std::string> RemovedArgs{
      "remove-arg", cl::desc("Remove this from every compile command"),
      cl::value_desc("arg"), Building};
  cl::list<std::string> QueryDrivers{
      "query-driver",
      cl::desc("Run the compilers at these paths, to learn their headers\nand "
               "macros; repeatable"),
      cl::value_desc("glob"), cl::CommaSeparated, Building};
  cl::list<std::string> Binaries{
      "binary",
      cl::desc("With verify, also compare with the DWARF in this file.\nWith "
               "--profile, this is a program or library that\nhas moved. "
               "Repeatable"),
      cl::value_desc("file"), cl::sub(Verify), Counting};

  cl::opt<std::string> Heap{
      "allocator",
      cl::desc("bucket16, apple-magazine, apple-xzone, glibc, musl, "
               "jemalloc,\nmimalloc, tcmalloc (of gperftools), kmalloc, scudo, "
               "newlib,\nnewlib-nano, dlmalloc or windows; default: the "
               "target's usual one"),
      cl::value_desc("name"), Judging};
  cl::list<std::string> Records{
      "record",
      cl::desc(
          "Report only the records with this name or typedef;\nrepeatable"),
      cl::value_desc("glob"), Judging};
  cl::list<std::string> Superclasses{
      "superclass-size",
      cl::desc("Give the size of an Objective-C superclass "
               "whose\n@implementation is not in the project"),
      cl::value_desc("class=bytes"), Judging};
  cl::opt<bool> SystemHeaders{
      "system-headers", cl::desc("Report the records of system headers too"),
      Judging};
  cl::opt<unsigned> MinSaving{
      "min-saving",
      cl::desc("Report only savings of at least this many bytes: for\none "
               "object, or with a census, for all objects together"),
      cl::value_desc("bytes"), Judging};
  cl::opt<bool> HeapOnly{
      "heap-only",
      cl::desc("Report only savings that make the heap block smaller"),
      Judging};
  cl::list<std::string> Enabled{
      "enable",
      cl::desc("Turn on a rule that is off by default: exposed-padding"),
      cl::value_desc("rule"),
      cl::CommaSeparated,
      Gating,
      For{&Show, &Serve}};
  cl::opt<bool> ReportUnused{"report-unused-suppressions",
                             cl::desc("Report comments that hide no finding"),
                             Gating};
  cl::opt<std::string> Baseline{"baseline",
                                cl::desc("Hide the findings in this file"),
                                cl::value_desc("file"), Gating};
  cl::opt<std::string> WriteBaseline{
      "write-baseline",
      cl::desc("Write the current findings to this file, for --baseline"),
      cl::value_desc("file"), Gating};
  cl::opt<std::string> Run{"run",
                           cl::desc("Run this command, and count its heap"),
                           cl::value_desc("command"), Counting};
  cl::opt<std::string> Profile{
      "profile",
      cl::desc("Count the heap in this file of heaptrack, DHAT, "
               "jemalloc,\ngperftools, Apple's heap or xctrace"),
      cl::value_desc("file"), Counting};
  cl::opt<std::string> SaveProfile{
      "save-profile", cl::desc("Keep the profile of --run here, for --profile"),
      cl::value_desc("file"), Counting};
  cl::list<std::string> Counts{
      "count",
      cl::desc("Assume N objects of this record on the heap; repeatable"),
      cl::value_desc("record=N"), Counting};
  cl::opt<bool> TakeCensus{
      "census",
      cl::desc("Rank by the bytes in static variables, without a profile"),
      For{&Check, &Fix, &Advise}};
  cl::opt<unsigned> Top{"top",
                        cl::desc("The rows in each table of a census, and the "
                                 "budgets to\nwrite; default 10, 0 for all"),
                        cl::value_desc("count"), cl::init(10),
                        For{&Check, &Census, &Advise}};
  cl::opt<bool> WriteBudgets{
      "write-budgets",
      cl::desc("Add budgets for the largest records to the settings"),
      cl::sub(Census)};

  cl::opt<std::string> Style{
      "format",
      cl::desc("text (the default), json, markdown, html, sarif, github "
               "or\ngitlab; census and advise take the first four, diff\nthe "
               "first three, and fix the first two"),
      cl::value_desc("name"), cl::init("text"), Printing};
  cl::opt<std::string> Output{
      "o",
      cl::desc("Write the output here. Without --format, the name\nchooses it: "
               ".json, .sarif, .md or .html"),
      cl::value_desc("file"), cl::init("-"), Printing};
  cl::opt<bool> Explain{
      "explain", cl::desc("Give the reason for each placement"), cl::sub(Show)};
  cl::opt<bool> Words{"words", cl::desc("Draw each object as machine words"),
                      cl::sub(Show)};
  cl::opt<bool> Expand{"expand",
                       cl::desc("List the fields of nested records too"),
                       cl::sub(Show)};
  cl::opt<bool> Containers{"containers",
                           cl::desc("List the records that contain each one"),
                           cl::sub(Show)};
  cl::opt<bool> StandardStreams{
      "stdio",
      cl::desc("Accepted for editors that pass it; it changes nothing"),
      cl::sub(Serve)};
  cl::list<std::string> WhatIfs{
      "what-if",
      cl::desc("Try another type for a field. Leave the type empty to\nremove "
               "the field. Repeatable"),
      cl::value_desc("record::field=type"), For{&Show, &Census, &Advise}};
  cl::opt<bool> Narrows{
      "narrow",
      cl::desc("Also give fields the narrower types that 'advise' has proven"),
      cl::sub(Fix)};
  cl::opt<std::string> Test{
      "test",
      cl::desc("Keep only the edits with which this shell command passes"),
      cl::value_desc("command"), cl::sub(Fix)};
  cl::opt<bool> OnlyDiff{"diff", cl::desc("Print a patch, and change no file"),
                         cl::sub(Fix)};
  cl::list<std::string> Allowed{
      "allow",
      cl::desc("Also edit records that are not proven safe (unproven), a\n"
               "library's public interface (abi), or another project's\n"
               "code (vendored); repeatable"),
      cl::value_desc("kind"), cl::CommaSeparated, cl::sub(Fix)};
  cl::opt<bool> Undo{"undo",
                     cl::desc("Take back the edits of an interrupted run"),
                     cl::sub(Fix)};
  cl::opt<unsigned> Workers{
      "j", cl::desc("The number of workers; default: all cores"),
      cl::value_desc("count"), cl::Prefix, Building};
  cl::opt<std::string> Shard{
      "shard", cl::desc("Check only part I of N of the files; I starts at 1"),
      cl::value_desc("I/N"), For{&Check, &Show, &Verify}};
  cl::opt<bool> Deep{
      "deep", cl::desc("Parse function bodies too, and report their errors"),
      Parsing};
  cl::opt<std::string> CacheFolder{
      "cache-dir",
      cl::desc("Keep the cache here; default: the user's cache folder"),
      cl::value_desc("dir"), Building};
  cl::opt<bool> NoCache{"no-cache",
                        cl::desc("Neither read nor write the cache"), Building};
  cl::opt<unsigned> Timeout{
      "timeout",
      cl::desc("Give up on a file after this long; default 120, 0 for never"),
      cl::value_desc("seconds"), cl::init(WorkerLimits().Seconds), Building};
  cl::opt<unsigned> Memory{
      "memory-limit",
      cl::desc("Give up on a file that needs more; default 4096, 0 for never"),
      cl::value_desc("MiB"), cl::init(WorkerLimits().Mebibytes), Building};
  cl::opt<bool> AllowErrors{
      "allow-errors",
      cl::desc("List files that fail to parse, but do not exit with 2"),
      Parsing, For{&Diff, &Merge}};
  cl::opt<bool> Statistics{
      "statistics",
      cl::desc("Say how many files were parsed, and where the time went"),
      For{&Check, &Show, &Verify, &Census, &Advise}};

  cl::extrahelp Pointers{R"(
Without a command, padlint runs check. Without inputs, it reads the
compile_commands.json in this folder, in build/ or in a parent folder, or else
the Xcode project here.

  padlint -p build src/      check the files under src/
  padlint show a.c -- -Iinc  show the layouts of one file, with these flags
  padlint census --run=./app find the changes that save the most memory
  padlint fix --diff         print the patch that reorders the fields

See 'padlint COMMAND --help' for its options, and 'man padlint'.
)"};

  /// Indexed by Verb.
  std::array<const cl::SubCommand *, 9> verbs() const {
    return {&Check, &Show,  &Verify, &Fix,   &Diff,
            &Merge, &Serve, &Census, &Advise};
  }
  Error override(Settings &Config, StringRef WorkingFolder) const;
};

} // namespace padlint

#endif // PADLINT_TOOL_COMMANDLINE_H
