#include "client/core/net/server_connection.h"
