/* All of flipsim's C API. docs/guide/api.md is its manual. */
#ifndef FLIPSIM_FLIPSIM_H
#define FLIPSIM_FLIPSIM_H

#include "flipsim/card.h"
#include "flipsim/device.h"
#include "flipsim/direct3d.h"
#include "flipsim/dxgi.h"
#include "flipsim/kmt.h"
#include "flipsim/machine.h"
#include "flipsim/probe.h"
#include "flipsim/render_km.h"
#include "flipsim/resource.h"
#include "flipsim/version.h"

#endif
