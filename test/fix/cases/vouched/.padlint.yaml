functions:
  pool_get: allocates
  queue_push: holds
  queue_pop: holds
  timer::context: holds
