/* Tests the synthesised clips and the mixer. */
#include "client/window/audio/clips.h"
#include "client/window/audio/desktop/mixer.h"
#include "common/math/scalar.h"
#include "tests/unit/support/check.h"

enum { WAVE_COUNT = FOOTSTEP_VARIANTS + SOUND_CLIP_COUNT - 1, FRAMES = 2 * SAMPLE_RATE };

static Clips clips;
static Wave waves[WAVE_COUNT];
static float constant_level[FRAMES]; /* a quarter of full scale, to show the gains */
static StereoFrame frames[FRAMES];

static int set_up(void **unused) {
    (void)unused;
    if (!clips_init(&clips)) return 1;
    size_t count = 0;
    for (SoundClip clip = 0; clip < SOUND_CLIP_COUNT; clip++)
        for (int variant = 0; variant < clip_variants(clip); variant++)
            waves[count++] = clip_wave(&clips, clip, variant);
    for (size_t i = 0; i < FRAMES; i++) constant_level[i] = 0.25f;
    return 0;
}

static int tear_down(void **unused) {
    (void)unused;
    clips_free(&clips);
    return 0;
}

static double dot_product(Wave a, Wave b) {
    double sum = 0;
    for (size_t i = 0; i < a.length && i < b.length; i++) sum += a.samples[i] * b.samples[i];
    return sum;
}

static double peak(const float *samples, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) largest = max_real(largest, fabsf(samples[i]));
    return largest;
}

TEST(clips_are_moderately_loud_and_begin_and_end_at_zero) {
    for (const Wave *wave = waves; wave < waves + WAVE_COUNT; wave++) {
        assert_true(isfinite(dot_product(*wave, *wave)));
        assert_near(peak(wave->samples, wave->length), 0.3, 0.15);
        assert_true(wave->samples[0] == 0 && wave->samples[wave->length - 1] == 0);
        assert_near(peak(wave->samples, 4), 0, 0.002);
        assert_near(peak(wave->samples + wave->length - 48, 48), 0, 0.0002);
        assert_near(dot_product(*wave, (Wave){constant_level, FRAMES}) * 4 / (double)wave->length,
                    0, 0.003);
    }
}

TEST(no_two_clips_are_alike) {
    for (const Wave *a = waves; a < waves + WAVE_COUNT; a++)
        for (const Wave *b = waves; b < a; b++)
            assert_near(dot_product(*a, *b) / sqrt(dot_product(*a, *a) * dot_product(*b, *b)), 0,
                        0.7);
}

TEST(footsteps_are_about_equally_loud) {
    for (size_t i = 1; i < FOOTSTEP_VARIANTS; i++)
        assert_near(10 * log10(dot_product(waves[i], waves[i]) / dot_product(waves[0], waves[0])),
                    0, 3);
}

TEST(variants_wrap_round_and_an_unknown_clip_is_empty) {
    assert_ptr_equal(clip_wave(&clips, SOUND_FOOTSTEP, 10).samples, waves[2].samples);
    assert_ptr_equal(clip_wave(&clips, SOUND_FOOTSTEP, -1).samples, waves[7].samples);
    assert_ptr_equal(clip_wave(&clips, SOUND_JUMP, 5).samples, waves[8].samples);
    assert_int_equal(clip_wave(&clips, SOUND_CLIP_COUNT, 0).length, 0);
}

TEST(gain_and_pan_set_each_channel_and_are_clamped) {
    static const struct {
        double gain, pan;
        int left, right;
    } CASES[] = {
        {1, 0, 5792, 5792}, {1, -1, 8192, 0},       {0.5, 1, 0, 4096},    {1, 0.5, 3135, 7568},
        {9, -9, 8192, 0},   {INFINITY, 9, 0, 8192}, {1, NAN, 5792, 5792}, {0, 0, 0, 0},
        {-1, 0, 0, 0},      {NAN, 0, 0, 0},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Mixer mixer = {0};
        mixer_play(&mixer, (Wave){constant_level, 1}, CASES[i].gain, CASES[i].pan);
        mixer_render(&mixer, frames, 2);
        assert_int_equal(frames[0].left, CASES[i].left);
        assert_int_equal(frames[0].right, CASES[i].right);
        assert_true(frames[1].left == 0 && frames[1].right == 0);
    }
}

TEST(a_clip_comes_out_unchanged_whatever_the_buffers_size_and_then_there_is_silence) {
    Wave wave = clip_wave(&clips, SOUND_LANDING, 0);
    Mixer mixer = {0};
    memset(frames, 1, sizeof frames);
    mixer_play(&mixer, wave, 1, -1);
    size_t done = 0;
    for (size_t size = 1; done + size <= FRAMES; done += size, size += 37)
        mixer_render(&mixer, frames + done, size);
    for (size_t i = 0; i < done; i++) {
        assert_near(frames[i].left, i < wave.length ? wave.samples[i] * INT16_MAX : 0, 0.51);
        assert_int_equal(frames[i].right, 0);
    }
}

TEST(the_faintest_voice_is_replaced_and_fades_out) {
    Mixer mixer = {0};
    for (size_t i = 0; i < MIXER_VOICES; i++)
        mixer_play(&mixer, (Wave){constant_level, FRAMES}, i == 5 ? 0.05 : 0.1, i == 5 ? 1 : -1);
    mixer_render(&mixer, frames, 1);
    mixer_play(&mixer, (Wave){constant_level, FRAMES}, 0.2, -1);
    mixer_render(&mixer, frames + 1, 480);
    assert_near(frames[0].right, 0.05 * 8192, 1);
    for (size_t i = 1; i <= 480; i++) {
        assert_in_range(frames[i - 1].right - frames[i].right, 0, 2);
        assert_near(frames[i].left, (15 * 0.1 + 0.2) * 8192, 1);
    }
    assert_int_equal(frames[480].right, 0);
}

TEST(the_limiter_rises_with_every_voice_and_never_overflows) {
    Mixer mixer = {0};
    int before = 0;
    for (size_t i = 0; i < MIXER_VOICES; i++, before = frames[0].left) {
        mixer_play(&mixer, (Wave){constant_level, FRAMES}, 1, -1);
        mixer_render(&mixer, frames, 1);
        assert_in_range(frames[0].left, before + 1, INT16_MAX * 9 / 10);
    }
}

TEST(many_copies_of_one_clip_keep_its_shape_and_end) {
    for (const Wave *wave = waves; wave < waves + WAVE_COUNT; wave++) {
        Mixer mixer = {0};
        for (int i = 0; i < 3 * MIXER_VOICES; i++) mixer_play(&mixer, *wave, 1, 1);
        mixer_render(&mixer, frames, wave->length + 1);
        for (size_t i = 0; i < wave->length; i++) {
            assert_true(wave->samples[i] * (float)frames[i].right >= 0);
            assert_in_range(abs(frames[i].right), 0, INT16_MAX * 9 / 10);
        }
        assert_int_equal(frames[wave->length].right, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_moderately_loud_and_begin_and_end_at_zero),
        cmocka_unit_test(no_two_clips_are_alike),
        cmocka_unit_test(footsteps_are_about_equally_loud),
        cmocka_unit_test(variants_wrap_round_and_an_unknown_clip_is_empty),
        cmocka_unit_test(gain_and_pan_set_each_channel_and_are_clamped),
        cmocka_unit_test(
            a_clip_comes_out_unchanged_whatever_the_buffers_size_and_then_there_is_silence),
        cmocka_unit_test(the_faintest_voice_is_replaced_and_fades_out),
        cmocka_unit_test(the_limiter_rises_with_every_voice_and_never_overflows),
        cmocka_unit_test(many_copies_of_one_clip_keep_its_shape_and_end),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
