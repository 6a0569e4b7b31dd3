/* The card's accesses to the platform's memory: by DMI where it is granted, else by b_transport. */
#ifndef BOARD_SYSTEMC_MEMORY_INITIATOR_HPP
#define BOARD_SYSTEMC_MEMORY_INITIATOR_HPP

#include <vector>

#include "board/hosted_card.h"
#include "flipsim/systemc.hpp"

namespace flipsim
{

class MemoryInitiator : public tlm::tlm_bw_transport_if<>
{
  public:
    MemoryInitiator(tlm::tlm_initiator_socket<32> &to_bind, const CardConfig &config);

    /* Makes the access `delay` from now, and adds its time to that. It may block. */
    void perform(const HostedAccess &access, sc_core::sc_time &delay);

    tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload &payload, tlm::tlm_phase &phase,
                                       sc_core::sc_time &delay) override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override;

  private:
    bool perform_directly(const HostedAccess &access, sc_core::sc_time &delay) const;
    void describe(const HostedAccess &access);
    void transport(const HostedAccess &access, sc_core::sc_time &delay);
    std::uint64_t address_of(const HostedAccess &access) const;

    tlm::tlm_initiator_socket<32> &socket;
    std::uint64_t system_address, video_address;
    tlm::tlm_generic_payload payload;
    std::vector<tlm::tlm_dmi> regions;
    bool has_warned = false;
};

} // namespace flipsim

#endif
