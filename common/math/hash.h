/* A hash for comparing states, which is the same on every machine. It is not cryptographic. */
#pragma once

#include "common/base/buffer.h"

/* 64-bit FNV-1a. */
uint64_t hash_bytes(Bytes bytes);
