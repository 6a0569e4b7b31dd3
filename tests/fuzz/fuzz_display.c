/*
 * Any writes to a head's and its planes' registers stay inside simulated memory, and give the same
 * times, counters and register values with and without pixels.
 *
 * The first byte picks the settings. Each step after it is a bank, a register's index and a dword:
 * a plane, the head, or else nanoseconds to run.
 */
#include <stdio.h>

#include "sim/util/endian.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

enum {
    STEP_BYTES = 6,
    HEAD_BANK = PLANE_COUNT,
    BANK_CODES = 8,
    MAX_RUN_NS = 1 << 21,
    MAX_SCREEN_SIDE = 64, /* a larger one would only be slower */
};

static void fold(uint64_t *digest, uint64_t value)
{
    *digest = random_next(&(Random){*digest ^ value});
}

static void fold_state(uint64_t *digest, Rig *rig)
{
    for (uint32_t offset = 0; offset <= HEAD_LOG_NEXT; offset += 4) {
        fold(digest, rig_read(rig, head_register(0, offset)));
    }
    const ScanoutRecord *last = &rig->scanout;
    const ClientTraffic *traffic = &rig->fabric.memory.traffic[CLIENT_SCANOUT];
    const uint64_t values[] = {rig_read(rig, IRQ_STATUS),
                               rig->fabric.counters.flips,
                               traffic->read_bytes,
                               traffic->wait_ps,
                               rig->scanout_ps,
                               last->torn,
                               last->underrun,
                               last->self_refreshed,
                               last->fifo.least_margin_ps};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        fold(digest, values[i]);
    }
}

static uint64_t run(const uint8_t *data, size_t size, bool has_pixels)
{
    char settings[200];
    snprintf(settings, sizeof settings,
             "memory.video_mib=1 memory.system_mib=1 link.gb_s=0.01 display.flip_queue_depth=%d "
             "display.self_refresh=%s display.fifo_bytes=%d",
             1 + (data[0] & 15), data[0] & 16 ? "on" : "off", 64 << (data[0] >> 5));
    Rig *rig = rig_create(settings, has_pixels);
    rig_set_mode(rig, &(VideoTiming){1000000, {16, 8, 8, 8}, {16, 3, 3, 3}});
    uint64_t digest = 0;
    for (const uint8_t *step = data + 1; data + size - step >= STEP_BYTES; step += STEP_BYTES) {
        const uint32_t bank = step[0] % BANK_CODES;
        const uint32_t offset = 4U * step[1] % REGISTER_BANK_BYTES;
        const uint32_t value = load_le32(step + 2);
        if (bank < HEAD_BANK) {
            register_write(&rig->fabric.bus, plane_register(0, bank, offset), value);
        } else if (bank == HEAD_BANK) {
            const bool is_side = offset == HEAD_H_ACTIVE || offset == HEAD_V_ACTIVE;
            register_write(&rig->fabric.bus, head_register(0, offset),
                           is_side && value <= SURFACE_MAX_SIDE ? value % MAX_SCREEN_SIDE : value);
        } else {
            rig_run_for(rig, value % MAX_RUN_NS * PS_PER_NS);
            fold_state(&digest, rig);
        }
    }
    rig_destroy(rig);
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && size <= 2 * KIB) {
        REQUIRE(run(data, size, true) == run(data, size, false));
    }
    return 0;
}
