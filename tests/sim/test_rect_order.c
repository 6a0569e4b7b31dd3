/* The order for moving rectangles within one surface. */
#include <stdlib.h>

#include "sim/util/rect_order.h"
#include "tests/support/harness.h"

enum {
    MAX_RECTS = 60
};

static bool meet(Rect a, Rect b)
{
    return !rect_is_empty(rect_intersection(a, b));
}

/* Some are empty. */
static uint32_t scatter(Random *random, Rect *rects, uint32_t tries)
{
    uint32_t count = 0;
    for (; tries > 0 && count < MAX_RECTS; tries--) {
        const uint32_t bits = (uint32_t)random_next(random);
        rects[count] = rect_at((int32_t)(bits & 31), (int32_t)(bits >> 5 & 31), bits >> 10 & 15,
                               bits >> 14 & 15);
        uint32_t other = 0;
        while (other < count && !meet(rects[other], rects[count])) {
            other++;
        }
        count += other == count;
    }
    return count;
}

static void no_rectangle_overwrites_a_later_source(void)
{
    for (uint32_t seed = 0; seed < 3000; seed++) {
        Random random = {seed};
        Rect rects[MAX_RECTS];
        const uint32_t count = scatter(&random, rects, seed % 300);
        const Point motion = {(int32_t)(seed % 19) - 9, (int32_t)(seed % 17) - 8};
        uint32_t *order = rect_order_for_motion(rects, count, motion);
        REQUIRE(order);
        uint64_t seen = 0;
        bool safe = true;
        for (uint32_t i = 0; i < count; i++) {
            seen |= UINT64_C(1) << order[i];
            const Rect r = rects[order[i]];
            const Rect source =
                rect_at(r.left - motion.x, r.top - motion.y, rect_width(r), rect_height(r));
            for (uint32_t earlier = 0; earlier < i; earlier++) {
                safe &= !meet(rects[order[earlier]], source);
            }
        }
        free(order);
        REQUIRE(safe && seen == (UINT64_C(1) << count) - 1);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(no_rectangle_overwrites_a_later_source),
    };
    return RUN_TESTS(cases);
}
