/* The fused copy and CRC, against zlib. */
#include <stdalign.h>
#include <string.h>
#include <zlib.h>

#include "display/crc_copy.h"
#include "tests/support/harness.h"

enum {
    MOST_PIXELS = 700,
    MOST_LEAD_PIXELS = 20
};

static void any_row_is_copied_and_summed_as_zlib_does(void)
{
    alignas(64) uint8_t target[4 * (MOST_LEAD_PIXELS + MOST_PIXELS + 1)];
    uint8_t expected[sizeof target];
    uint8_t source[4 * MOST_PIXELS + 3];
    Random random = {1};
    for (uint32_t round = 0; round < 4000; round++) {
        const CrcCopier copier = crc_copier(round % 8 != 0);
        const size_t lead_bytes = (size_t)4 * random_below(&random, MOST_LEAD_PIXELS);
        const PixelRows row = one_row(target + lead_bytes, source + random_below(&random, 4),
                                      random_below(&random, MOST_PIXELS));
        const bool is_opaque = random_below(&random, 2);
        const uint32_t before = low_dword(random_next(&random));
        random_fill(&random, source, sizeof source);
        memset(target, 7, sizeof target);
        memset(expected, 7, sizeof expected);
        for (size_t i = 0; i < 4 * row.width; i++) {
            expected[lead_bytes + i] = is_opaque && i % 4 == 3 ? 255 : row.source[i];
        }
        REQUIRE(crc_copy(&copier, before, &row, is_opaque ? OPAQUE_ALPHA : 0) ==
                crc32_z(before, expected + lead_bytes, 4 * row.width));
        REQUIRE(memcmp(target, expected, sizeof target) == 0);
    }
}

static void joined_blocks_have_the_crc_of_the_whole(void)
{
    uint8_t bytes[5 * 1000];
    random_fill(&(Random){2}, bytes, sizeof bytes);
    for (size_t block_bytes = 4; block_bytes <= sizeof bytes / 5; block_bytes += 83) {
        CrcJoiner joiner;
        crc_joiner_init(&joiner, block_bytes);
        uint32_t joined = 0;
        for (size_t i = 0; i < 5; i++) {
            joined = crc_join(&joiner, joined,
                              low_dword(crc32_z(0, bytes + i * block_bytes, block_bytes)));
        }
        CHECK_EQUAL(joined, crc32_z(0, bytes, 5 * block_bytes));
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(any_row_is_copied_and_summed_as_zlib_does),
        TEST(joined_blocks_have_the_crc_of_the_whole),
    };
    return RUN_TESTS(cases);
}
