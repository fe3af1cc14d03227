# Each library depends only on those above it.
add_subdirectory(model)
add_subdirectory(rules)
add_subdirectory(heap)
add_subdirectory(order)
add_subdirectory(lint)
add_subdirectory(report)
add_subdirectory(frontend)
add_subdirectory(project)
