#include "client/window/ui/widgets.h"
