/* What the pages that invite people share: the server's link, and how a link and its QR code are
 * drawn. These functions keep no state. */
#pragma once

#include "client/window/screens/shared/context.h"
#include "common/text/qr.h"

/* The address at which others reach the session's server. */
ServerUrl invitation_server(ClientSession *session);

/* Appends the link of the server's page, which ends in a slash. Returns false, and appends nothing,
 * if the server has no page. */
bool invitation_write_root(ClientSession *session, Buffer *out);

/* The link is as large as fits on one line, so that it can be copied from a projector. */
TextStyle invitation_link_style(Ui *ui, const char *link, double width);

/* Centres the code in a square. */
void invitation_draw_qr(Ui *ui, const QrCode *code, Rect area);
