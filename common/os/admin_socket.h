/* The Unix socket in a data folder, on which the server takes admin commands. Listening and
 * connecting return a descriptor that the caller owns, or a negative libuv error. */
#pragma once

#define ADMIN_SOCKET "admin.sock"
/* The name of a backup has this suffix until the backup is complete. */
#define BACKUP_TEMP_SUFFIX ".partial"

enum { ADMIN_VERSION = 1, MAX_ADMIN_LINE = 16384 };

/* Only the folder's owner can connect. Listening replaces a stale socket, so the caller must hold
 * the folder's lock. */
int admin_socket_listen(const char *folder);
int admin_socket_connect(const char *folder);

/* Closing the descriptor leaves the file behind. This removes the file, if it is a socket. */
void admin_socket_remove(const char *folder);
