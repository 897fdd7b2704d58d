// The running WebAssembly program, as the other scripts see it: its exported functions, and its
// memory. A view of the memory is valid only until the next call into the program, which may
// grow it.

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export class Program {
    constructor() {
        /** @type {WebAssembly.Exports} */
        this.exports = {};
    }

    /** @returns {ArrayBuffer} */
    get memory() {
        return /** @type {WebAssembly.Memory} */ (this.exports.memory).buffer;
    }

    /**
     * Calls a function that C marks with WEB_EXPORT.
     * @param {string} name
     * @param {...number} values
     * @returns {number}
     */
    call(name, ...values) {
        return /** @type {(...values: number[]) => number} */ (this.exports[name])(...values);
    }

    /**
     * @param {number} at
     * @param {number} size
     * @returns {Uint8Array}
     */
    bytes(at, size) {
        return new Uint8Array(this.memory, at, size);
    }

    /**
     * Reads text of a given size, or else up to its terminating zero.
     * @param {number} at
     * @param {number} [size]
     * @returns {string}
     */
    text(at, size = new Uint8Array(this.memory).indexOf(0, at) - at) {
        return decoder.decode(this.bytes(at, size));
    }

    /**
     * Appends to one of the program's Buffers, and keeps it terminated.
     * @param {number} buffer the address of the Buffer
     * @param {string | Uint8Array} content
     */
    append(buffer, content) {
        const bytes = typeof content === "string" ? encoder.encode(content) : content;
        const at = this.call("extend_buffer", buffer, bytes.length);
        if (at) this.bytes(at, bytes.length).set(bytes);
    }
}
