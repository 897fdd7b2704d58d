/* The dialog that shows the room's link and its QR code, or an invitation if the server has no web
 * page. The caller keeps `is_copied` between passes. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Begins the dialog's card. The caller adds a last row of buttons and ends it. */
Card invite_dialog(ScreenContext *ctx, bool *is_copied);
