#include "common/scene/kind.h"
