#include "common/kinds/range/state.h"
