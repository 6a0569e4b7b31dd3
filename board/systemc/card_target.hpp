/* The platform's accesses to the card: its registers, and its own video memory. */
#ifndef BOARD_SYSTEMC_CARD_TARGET_HPP
#define BOARD_SYSTEMC_CARD_TARGET_HPP

#include "board/hosted_card.h"
#include "flipsim/systemc.hpp"

namespace flipsim
{

class CardTarget : public tlm::tlm_fw_transport_if<>
{
  public:
    CardTarget(tlm::tlm_target_socket<32> &socket, HostedCard *hosted);

    void b_transport(tlm::tlm_generic_payload &payload, sc_core::sc_time &delay) override;
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload &payload, tlm::tlm_phase &phase,
                                       sc_core::sc_time &delay) override;
    bool get_direct_mem_ptr(tlm::tlm_generic_payload &payload, tlm::tlm_dmi &region) override;
    unsigned transport_dbg(tlm::tlm_generic_payload &payload) override;

    /* Notified after each write to a register. */
    const sc_core::sc_event &written() const
    {
        return written_event;
    }

  private:
    tlm::tlm_response_status access(tlm::tlm_generic_payload &payload);
    tlm::tlm_response_status access_registers(const tlm::tlm_generic_payload &payload);
    tlm::tlm_response_status access_video_memory(tlm::tlm_generic_payload &payload) const;

    HostedCard *card;
    std::uint64_t video_bytes = 0;
    std::uint8_t *video;
    sc_core::sc_event written_event;
};

} // namespace flipsim

#endif
