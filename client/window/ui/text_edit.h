#include "client/window/ui/text_field.h"
