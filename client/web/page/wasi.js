// The clocks, and the few system calls that the C library makes. The program has no files of this
// kind and no environment. Its standard output is the report that `?report` asks for.

const SUCCESS = 0;
const BAD_FILE = 8;
const STDOUT = 1;
const REALTIME_CLOCK = 0;

/** @returns {WebAssembly.ModuleImports} */
export function clockImports() {
    return {
        now_ms: () => performance.now(),
        /** @param {number} seconds since 1970 */
        zone_offset_s: (seconds) => -60 * new Date(seconds * 1000).getTimezoneOffset(),
    };
}

/**
 * @param {number} file
 * @param {string} line
 */
function print(file, line) {
    if (file === STDOUT) Object.assign(window, { report: JSON.parse(line) });
    else console.log(line);
}

/**
 * @param {import("./program.js").Program} program
 * @returns {WebAssembly.ModuleImports}
 */
export function wasiImports(program) {
    const streams = [0, 1, 2].map(() => ({ decoder: new TextDecoder(), unfinished: "" }));
    const memory = () => new DataView(program.memory);
    const noSuchFile = () => BAD_FILE;
    return {
        /** @type {(file: number, parts: number, count: number, writtenAt: number) => number} */
        fd_write(file, parts, count, writtenAt) {
            const stream = streams[file];
            const words = new Uint32Array(program.memory, parts, 2 * count);
            let written = 0;
            for (let i = 0; i < words.length; i += 2) {
                const part = program.bytes(words[i], words[i + 1]);
                stream.unfinished += stream.decoder.decode(part, { stream: true });
                written += part.length;
            }
            const lines = stream.unfinished.split("\n");
            stream.unfinished = lines.pop() || "";
            lines.forEach((line) => print(file, line));
            memory().setUint32(writtenAt, written, true);
            return SUCCESS;
        },
        /** @type {(clock: number, precision: unknown, timeAt: number) => number} */
        clock_time_get(clock, _precision, timeAt) {
            const nanoseconds = 1e6 * (clock === REALTIME_CLOCK ? Date.now() : performance.now());
            memory().setUint32(timeAt, nanoseconds % 2 ** 32, true);
            memory().setUint32(timeAt + 4, nanoseconds / 2 ** 32, true);
            return SUCCESS;
        },
        /** @type {(at: number, size: number) => number} */
        random_get(at, size) {
            crypto.getRandomValues(program.bytes(at, size));
            return SUCCESS;
        },
        /** @type {(countAt: number, sizeAt: number) => number} */
        environ_sizes_get(countAt, sizeAt) {
            for (const at of [countAt, sizeAt]) memory().setUint32(at, 0, true);
            return SUCCESS;
        },
        environ_get: () => SUCCESS,
        /** @param {number} code */
        proc_exit(code) {
            throw new Error(`The program exited with status ${code}.`);
        },
        fd_close: noSuchFile,
        fd_fdstat_get: noSuchFile,
        fd_fdstat_set_flags: noSuchFile,
        fd_prestat_dir_name: noSuchFile,
        fd_prestat_get: noSuchFile,
        fd_read: noSuchFile,
        fd_seek: noSuchFile,
        path_open: noSuchFile,
    };
}
