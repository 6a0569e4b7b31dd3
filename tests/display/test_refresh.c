/* Variable refresh and panel self refresh. */
#include "tests/display/plane_model.h"

#define SHORTEST_PS (FRAME_PS * 5 / 4)
#define LONGEST_PS (4 * FRAME_PS)
#define SELF_REFRESH "display.self_refresh=on"

/* Surface 1 latches at time 0. */
static Rig *variable(const char *settings)
{
    Rig *rig = screen_create(settings, true);
    head_write(rig, HEAD_VRR_SHORTEST_NS, SHORTEST_PS / PS_PER_NS);
    head_write(rig, HEAD_VRR_LONGEST_NS, LONGEST_PS / PS_PER_NS);
    screen_flip_to_id(rig, (HeadFlip){0, 1, 1, .immediate = true});
    return rig;
}

static uint64_t latched_ps(Rig *rig)
{
    return head_read(rig, HEAD_SHOWN_NS_LO) * PS_PER_NS;
}

/* Half the flips are submitted when ready, and half earlier, with that as their target. */
static void a_refresh_starts_when_its_flip_is_ready_and_the_panel_can(void)
{
    Rig *rig = variable("");
    Random random = {1};
    uint64_t start_ps = 0;
    uint32_t refreshes = 0;
    for (uint32_t id = 2; id < 250; id++) {
        const uint64_t ready_ps =
            start_ps + 1000 + random_below(&random, id % 3 ? 2000 : 10000) * PS_PER_US;
        rig_run_to(rig, id % 2 ? ready_ps : start_ps);
        screen_flip_to_id(rig, (HeadFlip){id % 2 ? 0 : ready_ps / PS_PER_NS, id, .planes = 1});
        const uint64_t repeats = (ready_ps - start_ps) / LONGEST_PS;
        start_ps = MAX(ready_ps, start_ps + repeats * LONGEST_PS + SHORTEST_PS);
        refreshes += 1 + (uint32_t)repeats;
        rig_run_to(rig, start_ps);
        REQUIRE(CHECK_EQUAL(latched_ps(rig), start_ps));
        CHECK_EQUAL(head_read(rig, HEAD_REFRESH), refreshes);
        CHECK_EQUAL(screen_fetched_bytes(rig), refreshes * BYTES);
        CHECK_EQUAL(screen_pixel(rig, 0, HEIGHT - 1), screen_color(id - 1));
        CHECK(!rig->scanout.torn && !rig->scanout.underrun);
    }
    rig_destroy(rig);
}

static void the_mode_limits_the_rate_and_a_waiting_head_is_in_blank(void)
{
    Rig *rig = variable("");
    head_write(rig, HEAD_VRR_SHORTEST_NS, 0);
    screen_flip_to_id(rig, (HeadFlip){0, 2, .planes = 1});
    rig_run_to(rig, 3 * FRAME_PS + FRAME_PS / 2);
    CHECK_EQUAL(latched_ps(rig), FRAME_PS);
    CHECK(head_read(rig, HEAD_STATUS) & HEAD_STATUS_IN_VBLANK);
    CHECK_EQUAL(head_read(rig, HEAD_REFRESH), 1);
    head_write(rig, HEAD_VRR_LONGEST_NS, 0);
    rig_run_for(rig, 2 * FRAME_PS);
    CHECK_EQUAL(head_read(rig, HEAD_REFRESH), 4);
    CHECK_EQUAL(head_read(rig, HEAD_VBLANK_NS_LO), 5500000);
    rig_destroy(rig);
}

static void an_immediate_flip_tears_only_above_the_range(void)
{
    Rig *rig = variable(TWO_LINE_FIFO);
    rig_run_to(rig, 2 * FRAME_PS);
    screen_flip_to_id(rig, (HeadFlip){0, 2, 1, .immediate = true});
    /* The beam is in line 40 of the refresh that this began, so the fetch is in line 42. */
    rig_run_for(rig, 50 * LINE_PS + LINE_PS / 2);
    CHECK_EQUAL(latched_ps(rig), 2 * FRAME_PS);
    CHECK(!rig->scanout.torn);
    screen_flip_to_id(rig, (HeadFlip){0, 3, 1, .immediate = true});
    rig_run_to(rig, 3 * FRAME_PS);
    CHECK_EQUAL(screen_pixel(rig, 0, 42), screen_color(2));
    CHECK_EQUAL(screen_pixel(rig, 0, 43), screen_color(3));

    /* The torn frame is shown whole as soon as the panel can. */
    rig_run_to(rig, 3 * FRAME_PS + SHORTEST_PS - 1);
    CHECK(rig->scanout.torn);
    screen_flip_to_id(rig, (HeadFlip){0, 4, 1, .immediate = true});
    rig_run_for(rig, 1);
    CHECK_EQUAL(screen_pixel(rig, 0, 0), screen_color(3));

    /* That flip came after the last line was fetched. */
    rig_run_for(rig, FRAME_PS);
    CHECK_EQUAL(latched_ps(rig), 2 * FRAME_PS + 2 * SHORTEST_PS);
    rig_destroy(rig);
}

static void neither_the_cursor_nor_a_cancelled_flip_starts_a_refresh(void)
{
    Rig *rig = variable("");
    rig_run_to(rig, 2 * FRAME_PS);
    screen_flip_to_id(rig, (HeadFlip){0, 2, .planes = 1 << CURSOR_PLANE});
    screen_flip_to_id(rig, (HeadFlip){3000000, 3, .planes = 1});
    head_write(rig, HEAD_CANCEL, 3);
    rig_run_to(rig, LONGEST_PS);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_ID), 2);
    CHECK_EQUAL(latched_ps(rig), LONGEST_PS);
    rig_destroy(rig);
}

static void a_flip_behind_the_cursors_starts_a_refresh(void)
{
    Rig *rig = variable("display.flip_queue_depth=2");
    screen_flip_to_id(rig, (HeadFlip){0, 2, .planes = 1 << CURSOR_PLANE});
    screen_flip_to_id(rig, (HeadFlip){2000000, 3, .planes = 1 | 1 << CURSOR_PLANE});
    rig_run_to(rig, LONGEST_PS);
    CHECK_EQUAL(latched_ps(rig), 2 * FRAME_PS);
    rig_destroy(rig);
}

static void write_dword(Rig *rig, uint64_t address, uint32_t value)
{
    const Surface dot = {address & ~UINT64_C(3), 4, 1, 1, .format = FORMAT_B8G8R8A8};
    rig_submit(
        rig, PACKET_LIST(packet_binding(SLOT_TARGET, &dot), PACKET(FILL, fill, 0, 0, 1, 1, value)));
    rig_drain(rig);
}

/* Counts those of the next five refreshes that fetch, this one included. */
static uint32_t fetching_refreshes(Rig *rig)
{
    uint32_t count = 0;
    for (int i = 0; i < 5; i++) {
        const bool resting = head_read(rig, HEAD_STATUS) & HEAD_STATUS_SELF_REFRESH;
        const uint64_t before_bytes = screen_fetched_bytes(rig);
        screen_end_refresh(rig);
        CHECK_EQUAL(rig->scanout.self_refreshed, resting);
        CHECK_EQUAL(screen_fetched_bytes(rig) == before_bytes, resting);
        count += !resting;
    }
    return count;
}

static void self_refresh_ends_for_a_flip_or_a_write_to_any_plane(void)
{
    Rig *rig = screen_create(SELF_REFRESH " " TWO_LINE_FIFO, true);
    PlaneSetup setups[PLANE_COUNT];
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        setups[plane] = (PlaneSetup){.surface = screen_surface(plane)};
    }
    setups[2].surface.format = FORMAT_NV12;
    screen_flip(rig, setups, (HeadFlip){.planes = ALL_PLANES, .immediate = true});
    CHECK_EQUAL(fetching_refreshes(rig), 1);
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        /* For NV12, the end of its chroma. */
        const uint64_t bytes = plane == 2 ? BYTES * 3 / 2 - 3 * WIDTH : BYTES;
        screen_flip(rig, setups, (HeadFlip){.planes = 1U << plane});
        CHECK_EQUAL(fetching_refreshes(rig), 1);
        write_dword(rig, setups[plane].surface.address + bytes - 4, 1);
        CHECK_EQUAL(fetching_refreshes(rig), 1);
    }
    write_dword(rig, setups[0].surface.address + BYTES, 1);
    CHECK_EQUAL(fetching_refreshes(rig), 0);
    head_write(rig, HEAD_COLOR, 0x80);
    CHECK_EQUAL(fetching_refreshes(rig), 1);

    /* A write behind the beam is fetched in the next refresh. */
    screen_flip(rig, setups, (HeadFlip){.planes = 1});
    rig_run_for(rig, FRAME_PS + FRAME_PS / 2);
    write_dword(rig, setups[0].surface.address, 1);
    CHECK_EQUAL(fetching_refreshes(rig), 2);
    rig_destroy(rig);
}

/* Writes come after the last line is fetched, so neither run can show them sooner. */
static uint32_t run_mostly_still(const char *settings, uint64_t *fetched_bytes)
{
    Rig *rig = screen_create(settings, true);
    Random random = {2};
    random_fill(&random, rig_bytes(rig, VIDEO_MEMORY_BASE, PLANE_POOL_BYTES), PLANE_POOL_BYTES);
    PlaneSetup setups[PLANE_COUNT] = {0};
    for (int refresh = 0; refresh < 400; refresh++) {
        const uint32_t plane = random_below(&random, PLANE_COUNT);
        const uint32_t action = random_below(&random, 8);
        const Surface *surface = &setups[plane].surface;
        rig_run_for(rig, 99 * LINE_PS);
        if (action == 0) {
            setups[plane] = random_plane(&random, plane);
            screen_flip(rig, setups, (HeadFlip){.planes = 1U << plane});
        } else if (action <= 2 && surface->format) {
            const uint32_t bytes =
                surface->pitch_bytes * surface_lines(surface->format, surface->height);
            write_dword(rig, surface->address + random_below(&random, bytes), (uint32_t)refresh);
        }
        screen_end_refresh(rig);
    }
    const uint32_t crc32 = rig->scanout.running_crc32;
    *fetched_bytes = screen_fetched_bytes(rig);
    rig_destroy(rig);
    return crc32;
}

static void self_refresh_shows_the_same_pictures(void)
{
    uint64_t with_bytes = 0;
    uint64_t without_bytes = 0;
    CHECK_EQUAL(run_mostly_still(SELF_REFRESH, &with_bytes), run_mostly_still("", &without_bytes));
    CHECK(with_bytes < without_bytes / 2);
}

static void an_underrun_is_not_left_on_the_panel(void)
{
    Rig *rig = screen_create(SELF_REFRESH " link.gb_s=0.01", true);
    Surface remote = screen_surface(0);
    remote.address = SYSTEM_MEMORY_BASE + MIB;
    rig_flip(rig, &remote, 1, true);
    CHECK_EQUAL(fetching_refreshes(rig), 5);
    CHECK(rig->scanout.underrun);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_refresh_starts_when_its_flip_is_ready_and_the_panel_can),
        TEST(the_mode_limits_the_rate_and_a_waiting_head_is_in_blank),
        TEST(an_immediate_flip_tears_only_above_the_range),
        TEST(neither_the_cursor_nor_a_cancelled_flip_starts_a_refresh),
        TEST(a_flip_behind_the_cursors_starts_a_refresh),
        TEST(self_refresh_ends_for_a_flip_or_a_write_to_any_plane),
        TEST(self_refresh_shows_the_same_pictures),
        TEST(an_underrun_is_not_left_on_the_panel),
    };
    return RUN_TESTS(cases);
}
