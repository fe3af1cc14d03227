// What only the check of the edited code finds.
#include <type_traits>

// Without padding, it would be hashed by its bytes.
struct Key { int a; long l; int b; }; // refused: changes-meaning
bool hashesBytes() { return std::has_unique_object_representations_v<Key>; }
