/*
 * Decides which devices are lost, because they lack the focus or another client owns the display.
 */
#include "driver/d3d9/chain.h"

static bool shares_an_adapter(const D3dDevice *a, const D3dDevice *b)
{
    for (uint32_t i = 0; i < a->head_count * b->head_count; i++) {
        if (a->adapters[i % a->head_count] == b->adapters[i / a->head_count]) {
            return true;
        }
    }
    return false;
}

static bool excludes(const D3dDevice *owner, const D3dDevice *other)
{
    const bool is_partner = owner->direct3d == other->direct3d &&
                            owner->focus_window == other->focus_window &&
                            !shares_an_adapter(owner, other);
    return owner != other && owner->full_screen && !owner->needs_reset && !is_partner &&
           (!other->direct3d->ex || other->full_screen);
}

bool d3d_device_is_in_background(const D3dDevice *device)
{
    return device->full_screen && device->object.host->focus != &device->focus_window->object;
}

static bool lacks_focus(const D3dDevice *device)
{
    return !device->direct3d->ex && d3d_device_is_in_background(device);
}

bool d3d_device_is_barred(const D3dDevice *device)
{
    bool barred = lacks_focus(device);
    LIST_FOR_EACH(DisplayClient, other, &device->object.host->display_clients, link) {
        barred |= other->object->kind == OBJECT_DEVICE &&
                  excludes((const D3dDevice *)other->object, device);
    }
    return barred;
}

static bool lose_if(D3dDevice *device, bool is_out)
{
    const bool is_lost_now = !device->needs_reset && is_out;
    device->needs_reset |= is_lost_now;
    /*
     * An earlier call may have stopped at a mode change, with a full-screen device's chains partly
     * hidden.
     */
    return !(is_lost_now || (device->needs_reset && device->full_screen)) || chains_hide(device);
}

bool d3d_device_follow_focus(Object *object)
{
    return lose_if((D3dDevice *)object, lacks_focus((D3dDevice *)object));
}

bool d3d_device_follow_owner(Object *object)
{
    return lose_if((D3dDevice *)object, d3d_device_is_barred((D3dDevice *)object));
}
