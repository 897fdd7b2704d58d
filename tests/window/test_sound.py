"""The sound device, and the recogniser in support/audio.py that other tests rely on."""
import os
import random
import subprocess

import numpy
import pytest

from support.audio import PROBE, RATE, Recording, clips, frames_of, sounds_in


def lines_of(cues):
    return "".join(" ".join(map(str, cue)) + "\n" for cue in cues)


def mixed(cues):
    """A cue is (seconds, clip, variant, gain, pan)."""
    return subprocess.run([PROBE, "mix"], input=lines_of(cues).encode(), check=True,
                          capture_output=True).stdout


def assert_heard(sounds, cues):
    assert [(sound.clip, sound.variant) for sound in sounds] == [cue[1:3] for cue in cues]
    for sound, (seconds, _, _, gain, pan) in zip(sounds, cues):
        assert sound.time == pytest.approx(seconds, abs=1 / RATE)
        assert (sound.gain, sound.pan) == pytest.approx((gain, pan), abs=0.02)


@pytest.mark.parametrize("gain, pan, side", [(1, 0, "middle"), (0.3, -1, "left"),
                                             (0.03, 0.5, "right")])
def test_every_clip_is_distinguished_from_the_others(gain, pan, side):
    cues = [(1.6 * index, *key, gain, pan) for index, key in enumerate(clips())]
    sounds = sounds_in(frames_of(mixed(cues)))
    assert_heard(sounds, cues)
    assert len(sounds) == 18 and {sound.side for sound in sounds} == {side}


@pytest.mark.parametrize("seed", range(3))
def test_sounds_are_found_on_top_of_each_other(seed):
    rng = random.Random(seed)
    cues = [(0.15 * index + rng.uniform(0, 0.14), *key, rng.uniform(0.1, 1), rng.uniform(-1, 1))
            for index, key in enumerate(rng.sample(list(clips()), len(clips())))]
    assert_heard(sounds_in(frames_of(mixed(cues))), cues)


def test_other_sounds_are_not_mistaken_for_clips():
    backwards = frames_of(mixed([(0.5 * index, "footstep", index, 1, 0) for index in range(8)]))
    beep = 0.2 * numpy.sin(numpy.arange(RATE) * 2 * numpy.pi * 1318.51 / RATE)
    noise = numpy.random.default_rng(1).uniform(-0.2, 0.2, (RATE, 2))
    for frames in (backwards[::-1], numpy.outer(beep, [1, 1]), noise, 0 * noise):
        assert sounds_in(numpy.vstack([frames, numpy.zeros((2 * RATE, 2))])) == []


def test_a_growing_file_gives_the_sounds_that_have_ended(tmp_path):
    cues = [(0.1, "footstep", 3, 1, 0), (0.25, "footstep", 5, 0.5, 1), (0.4, "gem", 0, 1, 0)]
    raw, recording = mixed(cues), Recording(tmp_path / "sound.raw")
    assert recording.sounds() == []
    for seconds, ended in [(0.05, 0), (0.11, 0), (0.33, 1), (0.5, 2), (0.9, 2), (1.1, 3)]:
        recording.path.write_bytes(raw[:4 * round(seconds * RATE) + 3])
        assert_heard(recording.sounds(), cues[:ended])


def test_the_device_is_silent_until_it_is_given_a_cue(ferry):
    recording = Recording(ferry.new_path("sound"))
    probe = ferry.start(PROBE, "ready", env=recording.env)
    probe.out.next_with("ready")
    quiet = recording.await_more(0.2)
    assert recording.is_silent()
    probe.write("0 footstep 6 0.5 -0.5")
    [step] = recording.await_sounds(since=quiet)
    assert_heard([step], [(step.time, "footstep", 6, 0.5, -0.5)])


@pytest.mark.parametrize("driver", ["alsa", "disk", "none-such"])
def test_without_a_device_it_says_so_once_and_plays_on(ferry, driver):
    env = {"SDL_AUDIODRIVER": driver, "AUDIODEV": "none-such",
           "SDL_DISKAUDIOFILE": str(ferry.new_path("missing") / "sound")}
    result = ferry.run(PROBE, "play", stdin="0 win 0 1 0\n", env=env)
    assert (result.returncode, result.stderr) == (
        0, "ferry: Playing without sound: no sound device could be opened.\n")


def test_a_driver_that_hangs_delays_neither_startup_nor_exit(ferry):
    recording = Recording(ferry.new_path("pipe"))
    os.mkfifo(recording.path)  # opening it waits for a reader, and none comes
    result = ferry.run(PROBE, "play", stdin="0 win 0 1 0\n", env=recording.env)
    assert (result.returncode, result.stdout) == (0, "open\n")


def test_a_device_that_goes_away_is_survived(ferry):
    recording = Recording(ferry.new_path("pipe"))
    os.mkfifo(recording.path)
    probe = ferry.start(PROBE, "play", env=recording.env)
    with open(recording.path, "rb") as pipe:
        assert pipe.read(4) == bytes(4)
    # These fill the probe's input many times over, so it has to keep playing them.
    probe.write(lines_of([(0, "door", 0, 1, 0)] * 200_000) + "end")
    assert probe.wait() == 0
