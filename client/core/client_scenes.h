/* Turns a scene that the user named, by id or by path, into what a Client sends to the server. */
#pragma once

#include "common/codec/message.h"
#include "common/scene/scene.h"

/* The caller releases the scene. The error is the first fault in the file. */
Scene *client_open_scene_file(const char *path, Error *err);

/* A scene file is sent ahead as an upload, and `id` is then empty. */
bool client_write_scene_upload(const char *given, Buffer *frames, Bytes *id, Error *err);
