#include "server/room/commands/handlers.h"
