/* A hash that is the same on every machine, for telling states apart. It keeps no secrets. */
#pragma once

#include "common/base/buffer.h"

/* 64-bit FNV-1a. */
uint64_t hash_bytes(Bytes bytes);
