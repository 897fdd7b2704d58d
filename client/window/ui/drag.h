#include "client/window/ui/ui.h"
