// Plays the clips that client/web/platform/sound.c synthesises. Browsers allow sound only after a
// gesture, so the audio context is made at the first one. It is suspended while the tab is hidden.

/** @typedef {import("./program.js").Program} Program */

// These are the same as in the desktop's mixer.
const MAX_VOICES = 16;
const KNEE = 0.5;
const CEILING = 0.9;

// A wave shaper clips its input at 1, so the mix is divided by this first.
const HEADROOM = 8;
const CURVE_POINTS = 2049;
// A clip waits this long for the device to start. After that it would be heard too late.
const MAX_START_DELAY_MS = 500;
const SYNTHESIS_PAUSE_MS = 50;

/** @param {AudioContext} context */
function makeLimiter(context) {
    const room = CEILING - KNEE;
    const curve = new Float32Array(CURVE_POINTS).map((_, index) => {
        const sample = (2 * index / (CURVE_POINTS - 1) - 1) * HEADROOM;
        const over = Math.abs(sample) - KNEE;
        return over > 0 ? Math.sign(sample) * (KNEE + room * over / (room + over)) : sample;
    });
    const limiter = new WaveShaperNode(context, { curve });
    limiter.connect(context.destination);
    return limiter;
}

/**
 * Whether the browser would now let sound start. Asking too early prints a warning.
 * @param {Event} event
 */
function allowsSound(event) {
    const { userActivation } = /** @type {{userActivation?: {isActive: boolean}}} */ (navigator);
    if (userActivation) return userActivation.isActive;
    if (event instanceof KeyboardEvent) return event.key.length === 1 || event.key === "Enter";
    return event.type !== "pointerdown" ||
        /** @type {PointerEvent} */ (event).pointerType === "mouse";
}

class Speaker {
    constructor() {
        this.context = new AudioContext();
        this.limiter = makeLimiter(this.context);
        this.startedAt = performance.now();
        /** @type {Map<number, AudioBuffer>} */
        this.waves = new Map();
        /** @type {Set<AudioBufferSourceNode>} the oldest first */
        this.voices = new Set();
    }

    get isReady() {
        return !document.hidden &&
            (this.context.state === "running" ||
                performance.now() < this.startedAt + MAX_START_DELAY_MS);
    }

    resume() {
        if (this.context.state === "running") return;
        this.startedAt = performance.now();
        // This fails if there is no sound device, and the game is then silent.
        this.context.resume().catch(() => {});
    }

    suspend() {
        this.voices.forEach((voice) => this.stop(voice));
        this.context.suspend().catch(() => {});
    }

    /** @param {AudioBufferSourceNode} voice */
    stop(voice) {
        voice.stop();
        this.voices.delete(voice);
    }

    /**
     * @param {number} id
     * @param {number} gain
     * @param {number} pan
     */
    play(id, gain, pan) {
        if (!(gain > 0)) return;
        if (this.voices.size >= MAX_VOICES) this.stop(this.voices.values().next().value);
        const voice = new AudioBufferSourceNode(this.context, { buffer: this.waves.get(id) });
        pan = Math.max(-1, Math.min(pan || 0, 1));
        voice.connect(new GainNode(this.context, { gain: Math.min(gain, 1) / HEADROOM }))
            .connect(new StereoPannerNode(this.context, { pan }))
            .connect(this.limiter);
        voice.onended = () => this.voices.delete(voice);
        this.voices.add(voice);
        voice.start();
    }
}

/** @param {Program} program */
export function soundImports(program) {
    /** @type {Speaker | null} */
    let speaker = null;

    // One clip at a time, so that no frame waits for long.
    function synthesiseClips() {
        const isLoaded = "sound_store_next_wave" in program.exports;
        if (!isLoaded || program.call("sound_store_next_wave")) {
            setTimeout(synthesiseClips, SYNTHESIS_PAUSE_MS);
        }
    }

    // Every gesture counts, because iOS suspends the context again for a phone call.
    /** @param {Event} event */
    function onGesture(event) {
        if (!window.AudioContext || !allowsSound(event)) return;
        if (!speaker) {
            speaker = new Speaker();
            setTimeout(synthesiseClips, SYNTHESIS_PAUSE_MS);
        }
        speaker.resume();
    }

    for (const type of ["pointerdown", "pointerup", "touchend", "click", "keydown"]) {
        window.addEventListener(type, onGesture, { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => {
        if (speaker && document.hidden) speaker.suspend();
        else if (speaker) speaker.resume();
    });
    return {
        is_ready: () => speaker !== null && speaker.isReady,
        /** @type {(id: number, samples: number, length: number, sampleRate: number) => void} */
        store(id, samples, length, sampleRate) {
            const wave = new AudioBuffer({ length, sampleRate });
            wave.getChannelData(0).set(new Float32Array(program.memory, samples, length));
            if (speaker) speaker.waves.set(id, wave);
        },
        /** @type {(id: number, gain: number, pan: number) => void} */
        play(id, gain, pan) {
            if (speaker) speaker.play(id, gain, pan);
        },
    };
}
