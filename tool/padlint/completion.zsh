#compdef padlint

_arguments -S \
  '-p[build folder or compilation database]:path:_files' \
  '-o[output file]:file:_files' \
  '-j[workers]:count' \
  '--allocator=:name:(bucket16 apple-magazine apple-xzone glibc musl jemalloc mimalloc tcmalloc kmalloc scudo newlib newlib-nano dlmalloc windows)' \
  '*--binary=:file:_files' \
  '*--allow=:kind:(unproven abi vendored)' \
  '*--enable=:rule:(exposed-padding)' \
  '--format=:format:(text json sarif github gitlab markdown html)' \
  {--baseline,--write-baseline,--cache-dir,--profile,--save-profile}'=:path:_files' \
  {--memory-limit,--min-saving,--run,--shard,--test,--timeout,--top,--xcode-configuration}'=:value' \
  '*'{--count,--extra-arg,--query-driver,--record,--remove-arg,--superclass-size,--target,--what-if,--xcode-target}'=:value' \
  --allow-errors --census --containers --deep --diff --expand --explain --heap-only --help --narrow --no-cache \
  --report-unused-suppressions --statistics --stdio --system-headers --undo --version --words --write-budgets \
  '1:command or file:{_alternative "verbs:command:(check show verify fix census advise diff merge lsp)" "files:file:_files"}' \
  '*:file:_files'
