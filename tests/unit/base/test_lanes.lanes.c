// Lanes against scalar C, on each instruction set and in their generic form.
#include <math.h>

#include "base/lanes/bytes.h"
#include "base/lanes/math.h"
#include "base/lanes/memory.h"
#include "base/macros.h"
#include "image/texel.h"
#include "support/kernel_tests.h"

static real random_lanes(double low, double high)
{
    real x = {0};
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = (float)(low + (high - low) * test_random());
    return x;
}

// The polynomials are good to 3e-7, and a result adds its own rounding: half a step of a float is
// 6e-8 near 1, 1.2e-7 near pi, and 1e-6 for a logarithm near 20. A cosine first adds a quarter turn
// to as many as 20, which loses up to 1e-6 turns, or 6e-6 radians.
TEST(elementary_functions_match_libm)
{
    for (int round = 0; round < 2000; round++) {
        real x = random_lanes(-20, 20), y = random_lanes(-20, 20), power = lanes_exp2(x);
        for (int lane = 0; lane < LANES; lane++) {
            CHECK_NEAR(power[lane] / exp2(x[lane]), 1, 4e-7);
            CHECK_NEAR(lanes_log2(power)[lane], log2(power[lane]), 2e-6);
            CHECK_NEAR(lanes_sin_turns(x)[lane], sin(2 * M_PI * x[lane]), 4e-7);
            CHECK_NEAR(lanes_cos_turns(x)[lane], cos(2 * M_PI * x[lane]), 1e-5);
            CHECK_NEAR(lanes_atan2(y, x)[lane], atan2(y[lane], x[lane]), 6e-7);
            CHECK(lanes_floor(x)[lane] == floorf(x[lane]));
        }
    }
}

TEST(clamping_cleans_nan)
{
    CHECK(lanes_all(lanes_clamp(REAL(NAN), REAL(2.0f), REAL(3.0f)) == 2.0f));
}

TEST(rounding_and_roots_are_exact)
{
    static const float sizes[] = {0, 0.49999997f, 0.5f, 1.5f, 2.5f, 8388607.5f, 8388609, 2e9f};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        float size = sizes[i / 2], x = i % 2 ? -size : size;
        CHECK(lanes_all(lanes_round(REAL(x)) == (int32_t)rintf(x)));
        CHECK(lanes_all(lanes_floor(REAL(x)) == floorf(x)));
        CHECK(lanes_all(lanes_sqrt(REAL(size)) == sqrtf(size)));
    }
    for (int lane = 0; lane < LANES; lane++)
        assert_int_equal(lanes_bitmask(lanes_index() == lane), 1u << lane);
}

TEST(byte_operations_match_scalar_ones_for_every_pair)
{
    for (int first = 0; first < 256 * 256; first += 4 * LANES) {
        octets a = {0}, b = {0};
        for (int i = 0; i < 4 * LANES; i++)
            a[i] = (uint8_t)(first >> 8), b[i] = (uint8_t)(first + i);
        for (int i = 0; i < 4 * LANES; i++) {
            CHECK(octets_min(a, b)[i] == MIN(a[i], b[i]) && octets_max(a, b)[i] == MAX(a[i], b[i]));
            CHECK(octets_add_saturating(a, b)[i] == MIN(a[i] + b[i], 255));
            CHECK(octets_average(a, b)[i] == (a[i] + b[i]) / 2);
            CHECK((octets_bitmask((octets)(a < b)) >> i & 1) == (a[i] < b[i]));
        }
    }
}

TEST(gathers_and_scatters_move_whole_records)
{
    float words[4 * LANES + 8], copy[4 * LANES];
    for (int i = 0; i < 4 * LANES + 8; i++)
        words[i] = (float)i;
    ints backwards = LANES - 1 - lanes_index();
    real4 records = lanes_gather4(words, backwards * 4 + 1);
    CHECK(lanes_all(records.x == lanes_to_real(backwards * 4 + 1)));
    CHECK(lanes_all(records.w == lanes_to_real(backwards * 4 + 4)));
    SPILL_INDICES(odd, backwards * 4 + 1); // Only Clang's UBSan sees a misaligned pair.
    real2 pairs = lanes_gather2_at(words, odd.at);
    CHECK(lanes_all((pairs.x == records.x) & (pairs.y == records.y)));
    lanes_scatter4(copy, backwards * 4, records);
    assert_memory_equal(copy, words + 1, sizeof copy);
    lanes_store4(copy, lanes_load4(words));
    assert_memory_equal(copy, words, sizeof copy);
    CHECK(lanes_all(lanes_load2(words).y == lanes_to_real(lanes_index() * 2 + 1)));
    CHECK(
        lanes_all(lanes_lookup16(words, 15 - lanes_index()) == lanes_to_real(15 - lanes_index())));
}

TEST(chosen_lanes_are_packed_in_order)
{
    int32_t packed[LANES];
    assert_int_equal(lanes_compress_store(packed, lanes_index(), (lanes_index() & 1) == 1),
                     LANES / 2);
    for (int i = 0; i < LANES / 2; i++)
        assert_int_equal(packed[i], 2 * i + 1);
}

// The tolerances are the errors of texel.h's polynomials. Encoding's is in 8-bit steps, so it is
// far from changing a byte.
TEST(srgb_follows_the_standard_and_round_trips)
{
    for (int byte = 0; byte < 256; byte++) {
        double v = byte / 255.0, linear = v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
        real decoded = texel_channel(INTS(byte), 0, true);
        CHECK_NEAR(decoded[0], linear, 1.6e-4 * linear);
        CHECK_NEAR(srgb_encode(REAL((float)linear))[0] * 255, byte, 0.025);
    }
    CHECK(srgb_decode_byte(REAL(255.0f))[0] == 1 && srgb_encode(REAL(1.0f))[0] == 1);
    CHECK_NEAR(srgb_encode(REAL(0.5f))[0] * 255, 187.5, 0.05);
}

int KERNEL(run_tests)(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elementary_functions_match_libm),
        cmocka_unit_test(clamping_cleans_nan),
        cmocka_unit_test(rounding_and_roots_are_exact),
        cmocka_unit_test(byte_operations_match_scalar_ones_for_every_pair),
        cmocka_unit_test(gathers_and_scatters_move_whole_records),
        cmocka_unit_test(chosen_lanes_are_packed_in_order),
        cmocka_unit_test(srgb_follows_the_standard_and_round_trips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
