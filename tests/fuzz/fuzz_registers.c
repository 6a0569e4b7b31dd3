/*
 * No writes to a card's registers, in any order, crash or hang the host: not on a bare card, nor in
 * a platform, nor behind the back of a driver that is presenting frames.
 *
 * The first byte picks which. Each step after it is a register's place in the manual, its instance
 * and a dword. The two places past the last store the dword in memory, and run that many
 * nanoseconds.
 */
#include <string.h>

#include "api/machine.h"
#include "board/hosted_card.h"
#include "board/register_map.h"
#include "display/registers.h"
#include "dmaengine/registers.h"
#include "sim/util/endian.h"
#include "tests/fuzz/fuzz.h"

enum {
    STEP_BYTES = 6,
    STORE = 0xfe,
    RUN = 0xff,
    MAX_RUN_NS = 1 << 21,
    MAX_SCREEN_SIDE = 256, /* a larger one would only be slower */
    MEMORY_BYTES = 1 << 20,
};

typedef struct Subject {
    FsHandle handle; /* of a card or a machine */
    FsDxgiSwapChain chain;
    HostedCard *hosted;
    uint64_t now_ps;
    uint8_t *memory; /* the start of system memory */
} Subject;

static uint32_t address_of(uint32_t place, uint32_t instance)
{
    for (;;) {
        for (const RegisterTable *const *table = card_register_tables; *table; table++) {
            for (size_t i = 0; i < (*table)->row_count; i++) {
                if (!(*table)->rows[i].field_mask && place-- == 0) {
                    const uint32_t count = (*table)->base == PLANE_BASE ? 13
                                           : (*table)->base >= CP_BASE  ? 2
                                                                        : 1;
                    return (*table)->base + (*table)->rows[i].offset +
                           instance % count * REGISTER_BANK_BYTES;
                }
            }
        }
    }
}

static void write_register(const Subject *subject, uint32_t address, uint32_t value)
{
    const uint32_t offset = address % REGISTER_BANK_BYTES;
    uint32_t unused = 0;
    if (address >= HEAD_BASE && address < PLANE_BASE &&
        (offset == HEAD_H_ACTIVE || offset == HEAD_V_ACTIVE) && value <= SURFACE_MAX_SIDE) {
        value %= MAX_SCREEN_SIDE;
    }
    if (subject->hosted) {
        hosted_card_write(subject->hosted, subject->now_ps, address, value);
        hosted_card_read(subject->hosted, subject->now_ps, address, &unused);
    } else if (subject->chain) {
        register_write(&api_machine(subject->handle)->cards[0]->fabric.bus, address, value);
    } else {
        fs_card_write_register(subject->handle, address, value);
        fs_card_read_register(subject->handle, address, &unused);
    }
}

/* It may stop with an access under way, so that the next writes come in the middle of it. */
static void run_hosted(Subject *subject, uint64_t duration_ns)
{
    subject->now_ps += duration_ns * PS_PER_NS;
    for (HostedAccess access;;) {
        if (hosted_card_begin_access(subject->hosted, &access)) {
            const uint64_t done_ps = access.start_ps + 3 * PS_PER_US;
            if (done_ps > subject->now_ps) {
                return;
            }
            REQUIRE(access.data && access.offset_bytes + access.bytes <= MEMORY_BYTES);
            uint8_t *at = subject->memory + access.offset_bytes;
            const bool writes = access.operation == HOSTED_WRITE;
            memcpy(writes ? at : access.data, writes ? access.data : at, access.bytes);
            hosted_card_end_access(subject->hosted, done_ps);
        } else if (hosted_card_due_ps(subject->hosted) <= subject->now_ps) {
            REQUIRE(!hosted_card_step(subject->hosted));
        } else {
            return;
        }
    }
}

static void run(Subject *subject, uint64_t duration_ns)
{
    if (subject->hosted) {
        run_hosted(subject, duration_ns);
    } else if (subject->chain) {
        fs_dxgi_present(subject->chain, 1, FS_DXGI_PRESENT_DO_NOT_WAIT);
        fs_machine_advance(subject->handle, duration_ns);
    } else {
        REQUIRE(fs_card_advance(subject->handle, duration_ns) == FS_OK);
    }
}

static void start_driver(Subject *subject, const char *const *settings)
{
    const FsMonitorDesc monitors[] = {{.mode = "64x64@500"}, {.mode = "64x64@240"}};
    const FsDxgiSwapChainDesc1 desc = {.format = FS_DXGI_FORMAT_R8G8B8A8_UNORM,
                                       .sample_desc = {1, 0},
                                       .buffer_count = 3,
                                       .swap_effect = FS_DXGI_SWAP_EFFECT_FLIP_DISCARD};
    FsWindow window = 0;
    FsKmtDevice device = 0;
    REQUIRE(fs_machine_create(&(FsMachineDesc){NULL, settings, monitors, .monitor_count = 2},
                              &subject->handle, NULL) == FS_OK &&
            fs_window_create(subject->handle, &(FsRect){0, 0, 64, 64}, &window) == FS_OK &&
            fs_kmt_create_device(subject->handle, 0, 0, &device) == FS_OK &&
            fs_dxgi_create_swap_chain(device, window, &desc, 0, &subject->chain) == FS_OK);
    subject->memory = memory_map(&api_machine(subject->handle)->cards[0]->fabric.memory,
                                 SYSTEM_MEMORY_BASE, MEMORY_BYTES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const settings[] = {"memory.unified=on",     "memory.video_mib=1",
                                           "memory.system_mib=1",   "memory.aperture_mib=1",
                                           "driver.tdr_delay_ms=2", NULL};
    static uint8_t platform_memory[MEMORY_BYTES];
    if (size == 0 || size > 2 * KIB) {
        return 0;
    }
    const FsCardDesc desc = {.settings = settings + (data[0] >> 7), .head_count = 2};
    Subject subject = {0};
    if (data[0] % 3 == 0) {
        void *memory = NULL;
        REQUIRE(fs_card_create(&desc, &subject.handle, NULL) == FS_OK &&
                fs_card_map(subject.handle, SYSTEM_MEMORY_BASE, MEMORY_BYTES, &memory) == FS_OK);
        subject.memory = memory;
    } else if (data[0] % 3 == 1) {
        subject.hosted = hosted_card_create(&desc, &(FsMessage){""});
        subject.memory = memset(platform_memory, 0, sizeof platform_memory);
        REQUIRE(subject.hosted);
    } else {
        start_driver(&subject, desc.settings);
    }
    for (const uint8_t *step = data + 1; data + size - step >= STEP_BYTES; step += STEP_BYTES) {
        if (step[0] == RUN) {
            run(&subject, load_le32(step + 2) % MAX_RUN_NS);
        } else if (step[0] == STORE) {
            memcpy(subject.memory + (size_t)4 * step[1], step + 2, 4);
        } else {
            write_register(&subject, address_of(step[0], step[1]), load_le32(step + 2));
        }
    }
    if (subject.hosted) {
        hosted_card_destroy(subject.hosted);
    } else {
        fs_release(subject.handle);
    }
    return 0;
}
