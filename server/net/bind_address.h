/* Reads the settings `bind` and `port`. The result is a plain value. */
#pragma once

#include "common/base/error.h"
#include "common/net/address.h"
#include "server/base/settings.h"

/* Finds at least one address. Some of a name's addresses may be those of other computers. */
bool bind_address_resolve(const Settings *settings, AddressList *found, Error *err);
