#include "common/net/enet/packet_filter.h"

#include "common/net/cipher.h"

#include <string.h>

typedef struct {
    unsigned type, channel;
    uint16_t sequence;
    bool wants_acknowledgement;
    Bytes whole, packet;
} Command;

static uint16_t read_u16(const uint8_t *at) {
    return (uint16_t)(at[0] << 8 | at[1]);
}

/* Returns 0 for a datagram that is too short, or compressed. */
static size_t header_size(Bytes datagram) {
    if (datagram.size < sizeof(ENetProtocolHeader)) return 0;
    uint16_t first = read_u16(datagram.data);
    if (first & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) return 0;
    return first & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader) : sizeof first;
}

static size_t peer_id_of(Bytes datagram) {
    return read_u16(datagram.data) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

ENetPeer *packet_filter_sender(const ENetHost *host, Bytes datagram, ENetAddress from) {
    if (header_size(datagram) == 0 || peer_id_of(datagram) >= host->peerCount) return NULL;
    ENetPeer *peer = &host->peers[peer_id_of(datagram)];
    bool is_live =
        peer->state != ENET_PEER_STATE_DISCONNECTED && peer->state != ENET_PEER_STATE_ZOMBIE;
    return is_live && peer->address.host == from.host && peer->address.port == from.port ? peer
                                                                                         : NULL;
}

bool packet_filter_is_connect(Bytes datagram) {
    size_t header = header_size(datagram);
    return header > 0 && peer_id_of(datagram) == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
           datagram.size == header + sizeof(ENetProtocolConnect) &&
           (datagram.data[header] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
}

/* Returns false for a truncated command, or one that Ferry never sends on a connection. */
static bool read_command(Bytes rest, Command *command) {
    static const uint8_t sizes[ENET_PROTOCOL_COMMAND_MASK + 1] = {
        [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
        [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
        [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
        [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
        [ENET_PROTOCOL_COMMAND_SEND_RELIABLE] = sizeof(ENetProtocolSendReliable),
        [ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE] = sizeof(ENetProtocolSendUnreliable),
        [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
        [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure),
    };
    unsigned type = rest.size > 0 ? rest.data[0] & ENET_PROTOCOL_COMMAND_MASK : 0;
    size_t size = sizes[type];
    if (size == 0 || size > rest.size) return false;
    bool has_packet = type == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
                      type == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE;
    size_t length = has_packet ? read_u16(rest.data + size - sizeof(uint16_t)) : 0;
    *command = (Command){
        .type = type,
        .channel = rest.data[1],
        .sequence = read_u16(rest.data + 2),
        .wants_acknowledgement = rest.data[0] & ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
        .whole = {rest.data, size + length},
        .packet = {rest.data + size, length},
    };
    return length <= MAX_PACKET && size + length <= rest.size;
}

static bool may_be_queued(const PacketFilter *filter, const Command *command) {
    if (command->channel >= filter->sender->channelCount) return false;
    const ENetChannel *channel = &filter->sender->channels[command->channel];
    uint16_t ahead = (uint16_t)(command->sequence - channel->incomingReliableSequenceNumber);
    bool is_unreliable = command->type == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE;
    bool is_fast = command->channel == CHANNEL_FAST;
    if (is_unreliable) return is_fast && ahead == 0 && !command->wants_acknowledgement;
    /* When the fast channel's sequence number is used up, one reliable packet resets it. */
    uint16_t max_ahead = is_fast ? 1 : filter->max_ahead;
    /* ENet does not queue a resent old packet, but its sender needs the acknowledgement. */
    return command->wants_acknowledgement && (ahead <= max_ahead || ahead > INT16_MAX);
}

size_t packet_filter_apply(const PacketFilter *filter, uint8_t *datagram, size_t size) {
    Bytes whole = {datagram, size};
    size_t header = header_size(whole), kept = header;
    Bytes rest = bytes_after(whole, header > 0 ? header : size);
    bool may_take_fast = filter->on_fast_packet != NULL;
    Command command;
    for (size_t i = 0; i < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS && read_command(rest, &command);
         i++, rest = bytes_after(rest, command.whole.size)) {
        bool is_unreliable = command.type == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE;
        if (is_unreliable && command.channel == CHANNEL_FAST && may_take_fast) {
            filter->on_fast_packet(filter->context, command.packet);
            continue;
        }
        if (is_unreliable || command.type == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
            if (!may_be_queued(filter, &command)) continue;
            may_take_fast = false;
        }
        memmove(datagram + kept, command.whole.data, command.whole.size);
        kept += command.whole.size;
    }
    return kept > header ? kept : 0;
}
