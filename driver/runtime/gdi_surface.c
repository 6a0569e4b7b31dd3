#include "driver/runtime/gdi_surface.h"

#include "sim/util/rop3.h"

Status gdi_create_surface(Gdi *gdi, GdiSurfaceType type, uint32_t width, uint32_t height,
                          PixelFormat format, Allocation **surface)
{
    Kernel *kernel = gdi->device->kernel;
    if (type == GDI_SURFACE_NONE || type == GDI_SURFACE_EXISTINGSYSMEM) {
        return REFUSE(kernel->sim, STATUS_INVALID_PARAMETER,
                      "GDI: a surface of type %d cannot be made from new memory", type);
    }
    return device_create_allocation(
        gdi->device, (AllocationDesc){width, height, format, .gdi_type = type}, surface);
}

Status gdi_wrap_memory(Gdi *gdi, Allocation *memory, Surface layout, Allocation **surface)
{
    const AllocationDesc desc = {layout.width, layout.height, (PixelFormat)layout.format,
                                 .gdi_type = GDI_SURFACE_EXISTINGSYSMEM};
    return allocation_create_over(&gdi->device->kernel->memory, &desc, memory,
                                  low_dword(MIN(layout.address, UINT32_MAX)), layout.pitch_bytes,
                                  surface);
}

Status gdi_create_gamma_table(Gdi *gdi, const uint8_t *rows, Allocation **table)
{
    Status status = gdi_create_surface(gdi, GDI_SURFACE_LOOKUPTABLE, GDI_GAMMA_WIDTH,
                                       GDI_GAMMA_ROWS, FORMAT_A8, table);
    if (status == STATUS_SUCCESS && (status = gdi_upload(gdi, *table, rows)) != STATUS_SUCCESS) {
        allocation_release(*table);
        *table = NULL;
    }
    return status;
}

static Status create_staging(Gdi *gdi, const Allocation *like, Allocation **staging)
{
    const AllocationDesc *desc = &like->info.desc;
    return gdi_create_surface(gdi, GDI_SURFACE_STAGING_CPUVISIBLE, desc->width, desc->height,
                              desc->format, staging);
}

Status gdi_upload_painted(Gdi *gdi, Allocation *surface, SurfacePainter *paint, const void *context)
{
    Allocation *staging = NULL;
    Status status = create_staging(gdi, surface, &staging);
    if (status == STATUS_SUCCESS && device_has_pixels(gdi->device)) {
        const SurfaceView view = allocation_view(&gdi->device->kernel->memory, staging);
        paint(context, &view);
    }
    if (status == STATUS_SUCCESS) {
        status = gdi_draw(gdi, gdi_bit_blt(gdi_whole(surface), gdi_whole(staging), ROP3_SOURCE),
                          NULL, 0);
    }
    allocation_release(staging);
    return status;
}

static void copy_rows(const void *pixels, const SurfaceView *view)
{
    for (uint32_t y = 0; y < view->height; y++) {
        view_write_row(view, y, (const uint8_t *)pixels + (size_t)y * view_row_bytes(view));
    }
}

Status gdi_upload(Gdi *gdi, Allocation *surface, const uint8_t *pixels)
{
    return gdi_upload_painted(gdi, surface, copy_rows, pixels);
}

static Status copy_to_staging(Gdi *gdi, Allocation *surface, Operation *operation)
{
    Allocation *staging = NULL;
    const Status status = create_staging(gdi, surface, &staging);
    operation_adopt_allocation(operation, staging);
    return status == STATUS_SUCCESS
               ? gdi_draw(gdi, gdi_bit_blt(gdi_whole(staging), gdi_whole(surface), ROP3_SOURCE),
                          NULL, 0)
               : status;
}

Status gdi_read_back(Gdi *gdi, Allocation *surface, uint8_t *pixels, Operation *operation)
{
    Status status =
        operation->is_restarted ? STATUS_SUCCESS : copy_to_staging(gdi, surface, operation);
    if (status == STATUS_SUCCESS && (status = gdi_finish(gdi, operation)) == STATUS_SUCCESS) {
        allocation_read(&gdi->device->kernel->memory, operation->cleanup.context, pixels);
    }
    return status;
}
