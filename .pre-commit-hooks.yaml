# A file that does not parse is listed and let through, since a header may need
# the file that includes it.
- id: padlint
  name: padlint
  description: Finds wasted padding in C, Objective-C and C++ records.
  entry: packaging/run.sh check --allow-errors
  language: script
  types_or: [c, c++, objective-c, objective-c++]
  require_serial: true
