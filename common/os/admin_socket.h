/* The Unix socket in a data folder, on which its server takes the host's commands. Opening it
 * gives a descriptor that the caller owns, or one of libuv's errors, which are negative. */
#pragma once

#define ADMIN_SOCKET "admin.sock"
/* A backup has this after its name until it is whole. */
#define BACKUP_TEMP_SUFFIX ".partial"

enum { ADMIN_VERSION = 1, MAX_ADMIN_LINE = 16384 };

/* Only the folder's owner can connect. It replaces a stale socket, so hold the folder's lock. */
int admin_socket_listen(const char *folder);
int admin_socket_connect(const char *folder);

/* Closing the descriptor leaves the file. This removes it, if it is a socket. */
void admin_socket_remove(const char *folder);
