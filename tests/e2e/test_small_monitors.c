/* A small monitor's first surface fits in a gap that alignment left, which needs no clearing. */
#include "tests/e2e/results.h"

static void a_further_monitor_may_have_any_size(void)
{
    for (int side = 64; side <= 160; side += 12) {
        json_t *run = FLIPSIM_JSON("run monitors --timing-only --seconds 0.2 --monitor %dx%d@60 "
                                   "--monitor 64x64@30",
                                   side, side);
        CHECK_EQUAL(number_at(run, "heads.1.mode.width"), side);
        CHECK_NEAR(number_at(run, "heads.1.refreshes"), 12, 1);
        CHECK_NEAR(number_at(run, "heads.2.refreshes"), 6, 1);
        json_decref(run);
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(a_further_monitor_may_have_any_size)};
    return RUN_TESTS(cases);
}
