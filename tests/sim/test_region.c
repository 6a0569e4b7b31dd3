/* Regions against a bitmap. */
#include "sim/util/region.h"
#include "tests/support/harness.h"

enum {
    SIDE = 48
};

typedef struct Bitmap {
    uint8_t covered[SIDE][SIDE];
} Bitmap;

static void mark(Bitmap *bitmap, Rect rect, bool adds)
{
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            bitmap->covered[y][x] = adds ? bitmap->covered[y][x] + 1 : 0;
        }
    }
}

/* Its rectangles never overlap, and hold every pixel. Says whether they hold no others. */
static bool is_exact(const Region *region, const Bitmap *expected)
{
    Bitmap actual = {0};
    bool sound = !region->overflowed;
    bool exact = true;
    for (uint32_t i = 0; i < region->count; i++) {
        mark(&actual, region->rects[i], true);
    }
    for (size_t i = 0; i < sizeof actual.covered; i++) {
        const uint8_t times = actual.covered[i / SIDE][i % SIDE];
        const bool wanted = expected->covered[i / SIDE][i % SIDE];
        sound &= times <= 1 && times >= wanted;
        exact &= times == wanted;
    }
    CHECK(sound);
    return exact;
}

static Rect random_rect(Random *random, uint32_t longest)
{
    const int32_t x = (int32_t)random_below(random, SIDE - longest);
    const int32_t y = (int32_t)random_below(random, SIDE - longest);
    const uint32_t width = random_below(random, longest);
    return rect_at(x, y, width, random_below(random, longest));
}

static void a_few_operations_are_exact(void)
{
    for (uint32_t seed = 0; seed < 50; seed++) {
        Random random = {seed};
        Region region = {0};
        Bitmap bitmap = {0};
        for (int i = 0; i < 10; i++) {
            const Rect rect = random_rect(&random, 24);
            const bool adds = random_below(&random, 3);
            (adds ? region_add_or_bound : region_subtract_or_keep)(&region, rect);
            mark(&bitmap, rect, adds);
            CHECK(is_exact(&region, &bitmap));
        }
        const Region left = region_within(&region, rect_at(0, 0, 20, SIDE));
        mark(&bitmap, (Rect){20, 0, SIDE, SIDE}, false);
        CHECK(is_exact(&left, &bitmap));
    }
}

static void a_full_region_holds_too_much_and_never_too_little(void)
{
    for (int adds = 0; adds < 2; adds++) {
        const Rect start = adds ? (Rect){0} : rect_at(0, 0, SIDE, SIDE);
        Random random = {1};
        Region region = region_of(start);
        Bitmap bitmap = {0};
        bool exact = true;
        mark(&bitmap, start, true);
        for (int i = 0; i < 4 * REGION_MAX_RECTS; i++) {
            const Rect rect = random_rect(&random, 3);
            (adds ? region_add_or_bound : region_subtract_or_keep)(&region, rect);
            mark(&bitmap, rect, adds);
            exact &= is_exact(&region, &bitmap);
        }
        CHECK(!exact);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_few_operations_are_exact),
        TEST(a_full_region_holds_too_much_and_never_too_little),
    };
    return RUN_TESTS(cases);
}
