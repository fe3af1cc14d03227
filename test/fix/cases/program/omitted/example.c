#include "../shared.h"
struct mended example = {1, 2, 3};
