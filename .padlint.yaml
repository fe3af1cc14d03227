# padlint's own records are few and short-lived, so an order that reads well
# wins unless it costs a whole step of the heap.
min-saving: 16
heap-only: true
exclude: [build*]
