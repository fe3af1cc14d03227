#include "../shared.h"
#include <absent.h>
struct ported port = {1, 2, 3};
