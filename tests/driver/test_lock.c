/* Locking a surface that the GPU is still using. */
#include "driver/runtime/lock.h"
#include "sim/util/endian.h"
#include "tests/driver/rig.h"

#define SLACK_PS (100 * PS_PER_US)

typedef struct Locker {
    Rig *rig;
    Device *device;
    Allocation *surface, *copies;
    MappedSurface mapped;
} Locker;

static Locker locker_open(uint32_t max_instances)
{
    Locker locker = {.rig = rig_create(NULL)};
    const AllocationDesc desc = {8, 8, FORMAT_B8G8R8A8, true, .max_instances = max_instances};
    locker.device = rig_device(locker.rig, PRIORITY_APPLICATION);
    locker.copies = rig_canvas(locker.rig, 8, 1);
    REQUIRE(device_create_allocation(locker.device, desc, &locker.surface) == STATUS_SUCCESS);
    return locker;
}

static void locker_close(Locker *locker)
{
    allocation_release(locker->surface);
    allocation_release(locker->copies);
    device_destroy(locker->device);
    rig_destroy(locker->rig);
}

static Status lock(Locker *locker, uint32_t flags)
{
    return BLOCKING(device_lock, locker->device, &locker->surface, flags, &locker->mapped);
}

/* After a millisecond of work, the surface's first pixel goes to a place among the copies. */
static void read_slowly(Locker *locker, int32_t place)
{
    device_work(locker->device, NULL, (TimedWork){.duration_ns = 1000000});
    device_copy(locker->device, locker->copies, rect_at(place, 0, 1, 1), locker->surface,
                (Point){0});
}

static void a_lock_waits_unless_told_not_to(void)
{
    Locker locker = locker_open(0);
    const Sim *sim = locker.rig->sim;
    read_slowly(&locker, 0);
    CHECK_EQUAL(lock(&locker, LOCK_DO_NOT_WAIT), D3DERR_WASSTILLDRAWING);
    CHECK_EQUAL(lock(&locker, LOCK_DO_NOT_WAIT | LOCK_IGNORE_READ_SYNC), STATUS_SUCCESS);
    device_fill(locker.device, locker.surface, rect_at(0, 0, 1, 1), RED);
    CHECK_EQUAL(lock(&locker, LOCK_DO_NOT_WAIT | LOCK_IGNORE_READ_SYNC), D3DERR_WASSTILLDRAWING);
    CHECK_EQUAL(lock(&locker, LOCK_IGNORE_SYNC), STATUS_SUCCESS);
    CHECK_EQUAL(sim_now_ps(sim), 0);

    device_work(locker.device, NULL, (TimedWork){.duration_ns = 5000000});
    CHECK_EQUAL(lock(&locker, 0), STATUS_SUCCESS);
    CHECK_NEAR(sim_now_ps(sim), PS_PER_MS + SLACK_PS, SLACK_PS);
    CHECK_EQUAL(load_le32(locker.mapped.pixels), RED);
    CHECK_EQUAL(lock(&locker, LOCK_DO_NOT_WAIT), STATUS_SUCCESS);
    locker_close(&locker);
}

/* With n instances, the last of six locks waits for all but n of the readings, its own included.
 * With one, the GPU is idle before each reading, which then waits for the scheduler. */
static void discarding_renames_up_to_the_limit(void)
{
    const uint32_t locks = 6;
    for (uint32_t limit = 0; limit <= 3; limit++) {
        Locker locker = locker_open(limit);
        const Sim *sim = locker.rig->sim;
        for (uint32_t i = 0; i < locks; i++) {
            REQUIRE(lock(&locker, LOCK_DISCARD | LOCK_DO_NOT_WAIT) == STATUS_SUCCESS);
            store_le32(locker.mapped.pixels, RED + i);
            read_slowly(&locker, (int32_t)i);
        }
        CHECK_NEAR(sim_now_ps(sim),
                   limit ? (locks - limit) * PS_PER_MS +
                               (limit == 1 ? locks - 1 : 1) * rig_resubmit_ps(locker.rig)
                         : 0,
                   2 * SLACK_PS);
        CHECK_EQUAL(sim->counters->renames, limit == 1 ? 0 : locks - 1);
        CHECK_EQUAL(BLOCKING(device_finish, locker.device), STATUS_SUCCESS);
        for (uint32_t i = 0; i < locks; i++) {
            CHECK_EQUAL(rig_canvas_pixel(locker.rig, locker.copies, i, 0), RED + i);
        }
        locker_close(&locker);
    }
}

static void a_shared_surface_is_never_renamed(void)
{
    Locker locker = locker_open(0);
    read_slowly(&locker, 0);
    CHECK_EQUAL(BLOCKING(device_lock, locker.device, &locker.copies, LOCK_DISCARD, &locker.mapped),
                STATUS_SUCCESS);
    CHECK(sim_now_ps(locker.rig->sim) > PS_PER_MS);
    CHECK_EQUAL(locker.rig->sim->counters->renames, 0);
    locker_close(&locker);
}

static void bad_locks_are_refused(void)
{
    Locker locker = locker_open(0);
    CHECK_EQUAL(lock(&locker, LOCK_READ_ONLY | LOCK_WRITE_ONLY), E_INVALIDARG);
    Device *other = rig_device(locker.rig, PRIORITY_APPLICATION);
    CHECK_EQUAL(BLOCKING(device_map, other, locker.surface, &locker.mapped), E_INVALIDARG);
    CHECK_CONTAINS(locker.rig->message, "another device's");
    device_destroy(other);
    locker_close(&locker);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_lock_waits_unless_told_not_to),
        TEST(discarding_renames_up_to_the_limit),
        TEST(a_shared_surface_is_never_renamed),
        TEST(bad_locks_are_refused),
    };
    return RUN_TESTS(cases);
}
