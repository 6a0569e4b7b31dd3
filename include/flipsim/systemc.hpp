/*
 * A card as a module of your own SystemC platform. Link with flipsim-systemc. docs/guide/systemc.md
 * is its manual.
 */
#ifndef FLIPSIM_SYSTEMC_HPP
#define FLIPSIM_SYSTEMC_HPP

#include <cstdint>
#include <memory>
#include <string>
#include <systemc>
#include <tlm>
#include <vector>

#include "flipsim/packets.h"
#include "flipsim/registers.h"

namespace flipsim
{

struct CardConfig {
    std::string machine;               /* as for --machine; empty for the default */
    std::vector<std::string> settings; /* as for --set */
    unsigned head_count = 1;           /* up to 4 */

    /* Where FS_SYSTEM_MEMORY_BASE lies on the initiator's bus. */
    std::uint64_t system_memory_address = 0;
    /* With memory.unified=on, where FS_VIDEO_MEMORY_BASE lies there. The two may overlap. */
    std::uint64_t video_memory_address = 0;
};

/* One refresh, as it left a head. */
struct Frame {
    unsigned head;
    std::uint64_t refresh; /* from 0 */
    std::uint32_t width, height;
    const std::uint32_t *pixels; /* 0xAARRGGBB, valid during the call of write() */
    std::uint32_t crc32;
    bool torn;
    bool underrun; /* some pixels came too late, and are magenta */
};

class __attribute__((visibility("default"))) Card : public sc_core::sc_module
{
  public:
    /* The registers at their own addresses, and video memory from FS_VIDEO_MEMORY_BASE. */
    tlm::tlm_target_socket<32> target;
    /* To system memory and, with memory.unified=on, to video memory too. */
    tlm::tlm_initiator_socket<32> initiator;

    /* High while IRQ_STATUS has a bit that IRQ_ENABLE allows. */
    sc_core::sc_out<bool> interrupt;
    /* High during the vertical sync pulse. Bind a signal for each head in turn, or none. */
    sc_core::sc_port<sc_core::sc_signal_inout_if<bool>, 4, sc_core::SC_ZERO_OR_MORE_BOUND> vsync;
    /* Written at the end of each refresh of each head. */
    tlm::tlm_analysis_port<Frame> frames;

    /* A bad configuration is an SC_ERROR of the type "flipsim". */
    explicit Card(const sc_core::sc_module_name &name, const CardConfig &config = CardConfig());
    ~Card() override;
    Card(const Card &) = delete;
    Card &operator=(const Card &) = delete;

    const char *kind() const override;

    /* One of `flipsim reference counters`, or "total_bytes". Another name is an SC_ERROR. */
    std::uint64_t counter(const std::string &name) const;

  private:
    class Model;
    std::unique_ptr<Model> model;
};

} // namespace flipsim

#endif
