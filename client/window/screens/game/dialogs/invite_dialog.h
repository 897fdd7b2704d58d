/* The dialog that shows the room's link and its QR code, or an invitation if the server has no web
 * page. The caller keeps `is_copied` between passes. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Returns true if the user has closed it. */
bool invite_dialog_show(ScreenContext *ctx, bool *is_copied);
