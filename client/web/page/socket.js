// The WebSockets to the page's own server, and to the other nodes of its fleet.
// protocol/WEBSOCKET.md describes their messages.

import { root } from "./document.js";

const FAST_CHANNEL = 1;

class Connection {
    /**
     * @param {string} link of the server's page
     * @param {SocketListener} listener
     */
    constructor(link, listener) {
        /** @type {ArrayBuffer[]} */
        this.messages = [];
        this.hasOpened = false;
        this.closeCode = 0;
        // A page cannot see the socket's own pings. It times the handshake's first answer, and then
        // the fast channel, which carries only Ferry's pings in a game that is not steered.
        this.askedMs = 0;
        this.roundTripMs = 0;
        this.socket = new WebSocket(`${link.replace(/^http/, "ws")}ws`);
        this.socket.binaryType = "arraybuffer";
        this.socket.onopen = () => {
            this.hasOpened = true;
            listener.onOpen(link === root);
        };
        this.socket.onmessage = ({ data }) => {
            if (!(data instanceof ArrayBuffer)) return;
            if (this.askedMs && this.isTimed(new Uint8Array(data)[0])) {
                this.roundTripMs = Math.max(performance.now() - this.askedMs, 1);
                this.askedMs = 0;
            }
            this.messages.push(data);
            listener.onActivity();
        };
        this.socket.onclose = ({ code }) => {
            this.closeCode = code;
            listener.onActivity();
        };
    }

    /**
     * @param {number} channel
     * @returns {boolean}
     */
    isTimed(channel) {
        return channel === FAST_CHANNEL || !this.roundTripMs;
    }

    /**
     * @param {number} channel
     * @param {Uint8Array} packet
     */
    send(channel, packet) {
        if (this.socket.readyState !== WebSocket.OPEN) return;
        const message = new Uint8Array(packet.length + 1);
        message[0] = channel;
        message.set(packet, 1);
        if (!this.askedMs && this.isTimed(channel)) this.askedMs = performance.now();
        this.socket.send(message);
    }
}

/** @typedef {{onOpen: (isOwnServer: boolean) => void, onActivity: () => void}} SocketListener */

/**
 * @param {import("./program.js").Program} program
 * @param {SocketListener} listener
 * @returns {WebAssembly.ModuleImports}
 */
export function socketImports(program, listener) {
    /** @type {Map<number, Connection>} */
    const connections = new Map();
    let lastId = 0;
    /** @type {(id: number) => Connection} */
    const find = (id) => /** @type {Connection} */ (connections.get(id));
    return {
        /** @param {number} link */
        open(link) {
            try {
                connections.set(lastId + 1, new Connection(program.text(link) || root, listener));
            } catch {
                // The browser refuses some addresses outright.
                return 0;
            }
            return ++lastId;
        },
        /** @param {number} id */
        has_opened: (id) => find(id).hasOpened,
        /** @param {number} id */
        close_code: (id) => (find(id).messages.length > 0 ? 0 : find(id).closeCode),
        /** @type {(id: number, buffer: number) => boolean} */
        receive(id, buffer) {
            const message = find(id).messages.shift();
            if (message) program.append(buffer, new Uint8Array(message));
            return message !== undefined;
        },
        /** @type {(id: number, channel: number, data: number, size: number) => void} */
        send: (id, channel, data, size) => find(id).send(channel, program.bytes(data, size)),
        /** @param {number} id */
        queued_bytes: (id) => find(id).socket.bufferedAmount,
        /** @param {number} id */
        round_trip_ms: (id) => find(id).roundTripMs,
        /** @type {(id: number, code: number) => void} */
        close: (id, code) => find(id).socket.close(code),
        /** @param {number} id */
        release: (id) => connections.delete(id),
    };
}
