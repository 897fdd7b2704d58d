#include "common/math/hash.h"

uint64_t hash_bytes(Bytes bytes) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < bytes.size; i++) hash = (hash ^ bytes.data[i]) * 0x100000001B3U;
    return hash;
}
