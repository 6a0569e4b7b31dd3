#include "board/systemc/card_target.hpp"

#include <cstring>

#include "board/systemc/times.hpp"

using sc_core::sc_time;

namespace flipsim
{

CardTarget::CardTarget(tlm::tlm_target_socket<32> &socket, HostedCard *hosted)
    : card(hosted), video(hosted_card_video_memory(hosted, &video_bytes))
{
    socket.bind(*this);
}

tlm::tlm_response_status CardTarget::access_registers(const tlm::tlm_generic_payload &payload)
{
    if (payload.get_byte_enable_ptr() != nullptr) {
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    }
    if (payload.get_data_length() % 4 != 0) {
        return tlm::TLM_BURST_ERROR_RESPONSE;
    }
    const std::uint64_t now_ps = Times().now_ps();
    for (unsigned offset = 0; offset < payload.get_data_length(); offset += 4) {
        const auto address = static_cast<std::uint32_t>(payload.get_address() + offset);
        std::uint32_t value = 0;
        if (!hosted_card_read(card, now_ps, address, &value)) {
            return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        }
        if (payload.is_read()) {
            std::memcpy(payload.get_data_ptr() + offset, &value, sizeof value);
        } else if (payload.is_write()) {
            std::memcpy(&value, payload.get_data_ptr() + offset, sizeof value);
            written_event.notify(sc_core::SC_ZERO_TIME);
            if (!hosted_card_write(card, now_ps, address, value)) {
                return tlm::TLM_COMMAND_ERROR_RESPONSE;
            }
        }
    }
    return tlm::TLM_OK_RESPONSE;
}

tlm::tlm_response_status CardTarget::access_video_memory(tlm::tlm_generic_payload &payload) const
{
    const std::uint64_t offset = payload.get_address() - FS_VIDEO_MEMORY_BASE;
    const unsigned bytes = payload.get_data_length();
    if (offset >= video_bytes || bytes > video_bytes - offset) {
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    }
    const unsigned char *enables = payload.get_byte_enable_ptr();
    if (enables != nullptr && payload.get_byte_enable_length() == 0) {
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    }
    const unsigned char *from = payload.is_write() ? payload.get_data_ptr() : video + offset;
    unsigned char *to = payload.is_write() ? video + offset : payload.get_data_ptr();
    for (unsigned i = 0; (payload.is_read() || payload.is_write()) && i < bytes; i++) {
        if (enables == nullptr || enables[i % payload.get_byte_enable_length()] != 0) {
            to[i] = from[i];
        }
    }
    payload.set_dmi_allowed(true);
    return tlm::TLM_OK_RESPONSE;
}

tlm::tlm_response_status CardTarget::access(tlm::tlm_generic_payload &payload)
{
    /* Many initiators leave the width at 0 when they do not stream. */
    const unsigned width = payload.get_streaming_width();
    if (width != 0 && width < payload.get_data_length()) {
        return tlm::TLM_BURST_ERROR_RESPONSE;
    }
    return payload.get_address() < FS_VIDEO_MEMORY_BASE ? access_registers(payload)
                                                        : access_video_memory(payload);
}

/* A register must be used at the caller's own time, so the caller synchronises first. */
void CardTarget::b_transport(tlm::tlm_generic_payload &payload, sc_time &delay)
{
    if (payload.get_address() < FS_VIDEO_MEMORY_BASE && delay != sc_core::SC_ZERO_TIME) {
        sc_core::wait(delay);
        delay = sc_core::SC_ZERO_TIME;
    }
    payload.set_response_status(access(payload));
}

tlm::tlm_sync_enum CardTarget::nb_transport_fw(tlm::tlm_generic_payload &payload,
                                               tlm::tlm_phase & /*phase*/, sc_time & /*delay*/)
{
    payload.set_response_status(access(payload));
    return tlm::TLM_COMPLETED;
}

bool CardTarget::get_direct_mem_ptr(tlm::tlm_generic_payload &payload, tlm::tlm_dmi &region)
{
    const std::uint64_t end = FS_VIDEO_MEMORY_BASE + video_bytes;
    const bool is_below = payload.get_address() < FS_VIDEO_MEMORY_BASE;
    if (is_below || payload.get_address() >= end) {
        region.set_start_address(is_below ? 0 : end);
        region.set_end_address(is_below ? FS_VIDEO_MEMORY_BASE - 1 : UINT64_MAX);
        region.allow_read_write(); /* on a refusal, this says what is refused */
        return false;
    }
    region.set_dmi_ptr(video);
    region.set_start_address(FS_VIDEO_MEMORY_BASE);
    region.set_end_address(end - 1);
    region.allow_read_write();
    return true;
}

/* A debugger must change nothing by looking, and a write to a register sets things going. */
unsigned CardTarget::transport_dbg(tlm::tlm_generic_payload &payload)
{
    if (payload.get_address() < FS_VIDEO_MEMORY_BASE && !payload.is_read()) {
        return 0;
    }
    return access(payload) == tlm::TLM_OK_RESPONSE ? payload.get_data_length() : 0;
}

} // namespace flipsim
