/* Decides who may make and close rooms. With `new_rooms = host`, only a host's or a teacher's key
 * may make rooms and classes. Only a host's may ever close a room. An address never makes somebody
 * the host, since a proxy or Docker can give everyone the same one. The Server owns the list. */
#pragma once

#include "server/lobby/server_state.h"

/* Returns NULL if the list has no such key. */
const Host *hosts_find(const HostList *hosts, const Fingerprint *fingerprint);

bool hosts_may_close_rooms(const Server *server, const PublicKey *key);

bool hosts_may_make_rooms(const Server *server, const PublicKey *key);
/* The same, with an error that tells the host how to be recognised. */
bool hosts_check_new_room(const Server *server, const PublicKey *key, Error *err);

/* These change the list in memory, and tell the key's clients. Adding fails if memory runs out. */
bool hosts_add(Server *server, const Host *host);
void hosts_remove(Server *server, const Host *host);
