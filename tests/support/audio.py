"""Finds the game's sounds in the audio that SDL's disk driver writes to a file.

It relies only on the samples. It fits them with a sum of the game's clips, each with its own start
time and its own left and right gain, and reports a sound only if that sum matches the samples.
"""
import dataclasses
import functools
import io
import math
import subprocess
import time

import numpy

from support.process import TIMEOUT
from support.programs import BIN

PROBE = BIN.parent / "tests/audio/audio_probe"
RATE = 48000
FULL_SCALE = 32767
QUIET_FRAMES = 2400    # this many zeroes separate two bursts of sound; no clip has so long a gap
MIN_GAIN = 0.01        # quieter sounds are ignored
MIN_CORRELATION = 0.1  # a clip is tried only where it correlates this well
MAX_RESIDUAL = 0.25    # the power left unexplained during a sound, as a share of the sound's own
ROUNDING_POWER = 0.5 / FULL_SCALE ** 2   # the noise that integer samples add to a frame's slope
MAX_ROUNDS = 40


@dataclasses.dataclass(frozen=True)
class Sound:
    time: float   # seconds into the recording, whose clock only roughly follows the real one
    clip: str     # footstep, jump, landing, gem, plate, door or win
    variant: int
    gain: float   # 1 is the clip at its full loudness
    pan: float    # from -1 on the left to 1 on the right

    @property
    def side(self):
        return "middle" if abs(self.pan) < 0.1 else "left" if self.pan < 0 else "right"


class Recording:
    """Start the program with `env`. The file may be read while it grows."""

    def __init__(self, path):
        self.path = path
        self.env = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(path)}

    def frames(self):
        return frames_of(self.path.read_bytes() if self.path.exists() else b"")

    def seconds(self):
        return len(self.frames()) / RATE

    def is_silent(self, since=0):
        return not self.frames()[round(since * RATE):].any()

    def sounds(self, clip=None, since=0):
        """Returns the sounds that have ended, in order."""
        return [sound for sound in sounds_in(self.frames())
                if sound.time >= since and clip in (None, sound.clip)]

    def await_sounds(self, clip=None, count=1, since=0):
        """Waits until at least `count` sounds have ended, and returns them."""
        deadline = time.monotonic() + TIMEOUT
        while len(sounds := self.sounds(clip, since)) < count:
            assert time.monotonic() < deadline, f"wanted {count} of {clip}, heard {self.sounds()}"
            time.sleep(0.1)
        return sounds

    def await_more(self, seconds=0.05):
        """Waits for the recording to grow, which shows that the device is open. Returns seconds."""
        wanted, deadline = self.seconds() + seconds, time.monotonic() + TIMEOUT
        while (length := self.seconds()) < wanted:
            assert time.monotonic() < deadline, f"the recording stopped at {length} s"
            time.sleep(0.02)
        return length


def frames_of(raw):
    """Returns a row of left and right samples for each whole frame, where 1 is full scale."""
    return numpy.frombuffer(raw, numpy.int16, len(raw) // 4 * 2).reshape(-1, 2) / FULL_SCALE


@functools.cache
def clips():
    """Returns the samples of each clip, by (name, variant)."""
    dump = io.BytesIO(subprocess.run([PROBE, "clips"], check=True, capture_output=True).stdout)
    found = {}
    while line := dump.readline():
        name, variant, length = line.decode().split()
        samples = numpy.frombuffer(dump.read(4 * int(length)), numpy.float32)
        found[name, int(variant)] = samples.astype(float)
    return found


def longest_clip():
    return max(map(len, clips().values()))


def slope(samples):
    """Differentiates the samples. This boosts the treble, where similar thuds differ the most."""
    return numpy.diff(samples, axis=0, prepend=0)


@functools.cache
def shapes():
    return {key: slope(samples) for key, samples in clips().items()}


def sounds_in(frames):
    """Returns the clips in the frames, except one that is cut short by their end."""
    loud = numpy.flatnonzero(frames.any(axis=1))
    sounds = []
    for burst in numpy.split(loud, numpy.flatnonzero(numpy.diff(loud) > QUIET_FRAMES) + 1):
        if len(burst) == 0:
            continue
        first = max(0, burst[0] - QUIET_FRAMES)
        samples, has_ended = frames[first:burst[-1] + 1], burst[-1] + QUIET_FRAMES < len(frames)
        for start, key, left, right in explain(samples.tobytes(), has_ended):
            if first + start + len(clips()[key]) <= len(frames):
                sounds.append(Sound((first + start) / RATE, *key, math.hypot(left, right),
                                    math.atan2(right, left) * 4 / math.pi - 1))
    return sounds


@functools.lru_cache(maxsize=1024)
def explain(burst, has_ended):
    """Repeatedly guesses which clips are in the residual, and refits all the guesses together.

    A burst is passed as bytes so that its result is cached, however often a growing file is read.
    """
    frames = numpy.frombuffer(burst).reshape(-1, 2)
    # The silence after a burst is evidence too, against a clip that would have gone on.
    signal = slope(numpy.pad(frames, [(0, longest_clip() if has_ended else 0), (0, 0)]))
    rest, tried, kept, strengths = signal, set(), [], []
    for _ in range(MAX_ROUNDS):
        fresh = set(guesses(rest[:len(frames)].sum(axis=1))) - tried
        if not fresh:
            break
        tried |= fresh
        strengths, _ = fit(signal, sorted(tried))
        kept = [guess for guess, gains in zip(sorted(tried), strengths) if gains.sum() > MIN_GAIN]
        strengths, rest = fit(signal, kept)
    return [(start, key, *map(float, gains)) for (start, key), gains in zip(kept, strengths)
            if fits_well(shapes()[key], gains, rest[start:start + len(shapes()[key])])]


def fits_well(shape, gains, rest):
    """Whether the residual is small where the sound is strong."""
    power = shape[:len(rest)] ** 2
    own = numpy.average(power, weights=power) * (gains @ gains)
    left_over = numpy.average((rest ** 2).sum(axis=1), weights=power) - ROUNDING_POWER
    return gains.sum() > MIN_GAIN and left_over < MAX_RESIDUAL * own


@functools.lru_cache(maxsize=64)
def spectrum_of(key, size):
    return numpy.fft.rfft(shapes()[key], size).conj()


def guesses(mono):
    """Yields the (start, key) of the clips that match best and do not overlap each other."""
    size = 1 << (len(mono) + longest_clip()).bit_length()
    spectrum = numpy.fft.rfft(mono, size)
    scores = {key: numpy.fft.irfft(spectrum * spectrum_of(key, size))[:len(mono)]
              / numpy.linalg.norm(shape) for key, shape in shapes().items()}
    while True:
        key = max(scores, key=lambda key: scores[key].max())
        start, shape = int(scores[key].argmax()), shapes()[key]
        score, end = scores[key][start], start + len(shape)
        if score <= 0:
            return
        if score > max(MIN_GAIN * numpy.linalg.norm(shape),
                       MIN_CORRELATION * numpy.linalg.norm(mono[start:end])):
            yield start, key
        for other, row in scores.items():
            row[max(0, start - len(shapes()[other])):end] = 0


def fit(signal, placed):
    """Returns each sound's left and right gain by least squares, and the residual.

    `placed` is in order of time.
    """
    parts = [(start, shapes()[key][:len(signal) - start]) for start, key in placed]
    overlaps = numpy.zeros((len(parts), len(parts)))
    matches = numpy.zeros((len(parts), 2))
    for i, (start, shape) in enumerate(parts):
        matches[i] = shape @ signal[start:start + len(shape)]
        for j, (later, other) in enumerate(parts[i:], i):
            shared = shape[later - start:][:len(other)]
            overlaps[i, j] = overlaps[j, i] = shared @ other[:len(shared)]
    strengths = numpy.linalg.pinv(overlaps) @ matches
    rest = signal.copy()
    for (start, shape), gains in zip(parts, strengths):
        rest[start:start + len(shape)] -= numpy.outer(shape, gains)
    return strengths, rest
