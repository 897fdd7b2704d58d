#include "common/kinds/crossing/solver/symmetry.h"

#include <string.h>

static const uint8_t *block_of(const Symmetry *symmetry, const Family *family, uint32_t index) {
    return &symmetry->roles[family->first + index * family->block_size];
}

static int compare_blocks(const uint8_t *a, const uint8_t *b, uint32_t size,
                          const uint32_t *values) {
    for (uint32_t i = 0; i < size; i++)
        if (values[a[i]] != values[b[i]]) return values[a[i]] < values[b[i]] ? -1 : 1;
    return 0;
}

/* Lists a family's blocks in ascending order. An insertion sort suits blocks that were in order
 * before one trip. */
static void order_blocks(const Symmetry *symmetry, const Family *family, const uint32_t *values,
                         const uint8_t **order) {
    for (uint32_t i = 0; i < family->block_count; i++) {
        const uint8_t *block = block_of(symmetry, family, i);
        uint32_t at = i;
        for (; at > 0 && compare_blocks(order[at - 1], block, family->block_size, values) > 0; at--)
            order[at] = order[at - 1];
        order[at] = block;
    }
}

void symmetry_sort(const Symmetry *symmetry, const uint32_t *values, uint32_t *sorted) {
    const Family *end = symmetry->families + symmetry->family_count;
    for (const Family *family = symmetry->families; family < end; family++) {
        const uint8_t *order[MAX_ROLES];
        order_blocks(symmetry, family, values, order);
        for (uint32_t i = 0; i < family->block_count; i++)
            for (uint32_t slot = 0; slot < family->block_size; slot++)
                sorted[block_of(symmetry, family, i)[slot]] = values[order[i][slot]];
    }
}

void symmetry_map(const Symmetry *symmetry, const uint32_t *from, const uint32_t *to,
                  const uint32_t *values, uint32_t *mapped) {
    const Family *end = symmetry->families + symmetry->family_count;
    for (const Family *family = symmetry->families; family < end; family++) {
        const uint8_t *sources[MAX_ROLES], *targets[MAX_ROLES];
        order_blocks(symmetry, family, from, sources);
        order_blocks(symmetry, family, to, targets);
        for (uint32_t i = 0; i < family->block_count; i++)
            for (uint32_t slot = 0; slot < family->block_size; slot++)
                mapped[targets[i][slot]] = values[sources[i][slot]];
    }
}

/* With n up to 64, the result fits, and dividing first keeps each step within 64 bits too. */
static uint64_t binomial(uint32_t n, uint32_t k) {
    uint64_t ways = 1;
    for (uint32_t i = 1; i <= k; i++, n--) ways = ways / i * n + ways % i * n / i;
    return ways;
}

/* Each kind of block chooses its places among those that earlier kinds have left. */
static void count_in_family(const Symmetry *symmetry, const Family *family, const uint32_t *fixed,
                            const uint32_t *values, Product *product) {
    bool is_placed[MAX_ROLES] = {0};
    for (uint32_t i = 0; i < family->block_count; i++) {
        if (is_placed[i]) continue;
        const uint8_t *block = block_of(symmetry, family, i);
        uint32_t places = 0, alike = 0;
        for (uint32_t j = i; j < family->block_count; j++) {
            const uint8_t *other = block_of(symmetry, family, j);
            if (is_placed[j] || compare_blocks(block, other, family->block_size, fixed) != 0)
                continue;
            places++;
            is_placed[j] = compare_blocks(block, other, family->block_size, values) == 0;
            alike += is_placed[j];
        }
        if (alike < places) product->factors[product->count++] = binomial(places, alike);
    }
}

Product symmetry_count(const Symmetry *symmetry, const uint32_t *fixed, const uint32_t *values) {
    Product product = {0};
    for (uint32_t i = 0; i < symmetry->family_count; i++)
        count_in_family(symmetry, &symmetry->families[i], fixed, values, &product);
    return product;
}

void twins_find(Twins *twins, const Symmetry *symmetry, const uint32_t *digits) {
    memset(twins, NO_TWIN, sizeof *twins);
    const Family *end = symmetry->families + symmetry->family_count;
    for (const Family *family = symmetry->families; family < end; family++) {
        for (uint32_t i = 1; i < family->block_count; i++) {
            const uint8_t *block = block_of(symmetry, family, i),
                          *twin = block - family->block_size;
            if (compare_blocks(twin, block, family->block_size, digits) != 0) continue;
            for (uint32_t slot = 0; slot < family->block_size; slot++) {
                twins->twin[block[slot]] = twin[slot];
                if (slot > 0) twins->previous[block[slot]] = block[slot - 1];
            }
        }
    }
}
