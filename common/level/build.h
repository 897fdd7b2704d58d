#include "common/level/level.h"
