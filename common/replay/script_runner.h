#include "common/replay/script.h"
