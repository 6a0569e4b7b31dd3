#include "tests/driver/gdi_bench.h"

#include <stdio.h>
#include <stdlib.h>

Bench *bench_create(const char *settings)
{
    static const AllocationDesc descs[ENTRY_END] = {
        [TARGET] = {SIDE, SIDE, FORMAT_B8G8R8A8, .gdi_type = GDI_SURFACE_TEXTURE},
        [SOURCE] = {SIDE, SIDE, FORMAT_B8G8R8A8, .gdi_type = GDI_SURFACE_TEXTURE},
        [LINEAR] = {SIDE, SIDE, FORMAT_B8G8R8A8, .gdi_type = GDI_SURFACE_STAGING_CPUVISIBLE},
        [TABLE] = {512, 16, FORMAT_A8, .gdi_type = GDI_SURFACE_LOOKUPTABLE},
        [MASK] = {SIDE, SIDE, FORMAT_A8, .gdi_type = GDI_SURFACE_STAGING},
        [SWAPPED] = {SIDE, SIDE, FORMAT_R8G8B8X8, .gdi_type = GDI_SURFACE_STAGING},
    };
    Bench *bench = calloc(1, sizeof *bench);
    REQUIRE(bench);
    bench->rig = rig_create(settings);
    bench->device = rig_device(bench->rig, PRIORITY_APPLICATION);
    REQUIRE(gdi_create(bench->device, &bench->gdi) == STATUS_SUCCESS);
    Random random = {1};
    for (uint32_t i = TARGET; i < ENTRY_END; i++) {
        REQUIRE(gdi_create_surface(bench->gdi, descs[i].gdi_type, descs[i].width, descs[i].height,
                                   descs[i].format, &bench->surfaces[i]) == STATUS_SUCCESS);
        rig_make_resident(bench->rig, bench->surfaces[i]);
        const Range *storage = allocation_home(bench->surfaces[i]);
        bench->pixels[i] = (void *)memory_map_for_processor(
            &bench->rig->machine->cards[0]->fabric.memory, storage->address, storage->size_bytes);
        random_fill(&random, bench->pixels[i], storage->size_bytes);
        allocation_list_add(&bench->list, bench->surfaces[i], i != SOURCE);
    }
    return bench;
}

void bench_destroy(Bench *bench)
{
    gdi_destroy(bench->gdi);
    allocation_list_clear(&bench->list);
    for (uint32_t i = TARGET; i < ENTRY_END; i++) {
        allocation_release(bench->surfaces[i]);
    }
    device_destroy(bench->device);
    machine_destroy(bench->rig->machine);
    free(bench->rig);
    free(bench);
}

bool bench_shows(Bench *bench, Entry entry, const uint32_t *expected)
{
    if (!CHECK_EQUAL(BLOCKING(gdi_finish, bench->gdi), STATUS_SUCCESS)) {
        fprintf(stderr, "%s\n", bench->rig->message);
        return false;
    }
    for (uint32_t i = 0; i < AREA; i++) {
        if (bench->pixels[entry][i] != expected[i]) {
            fprintf(stderr, "at %u,%u\n", i % SIDE, i / SIDE);
            return CHECK_EQUAL(bench->pixels[entry][i], expected[i]);
        }
    }
    return true;
}
