#include <malloc.h>
#include <stdlib.h>

#include "base/memory.h"
#include "support/check.h"

TEST(blocks_are_aligned_zeroed_and_have_slack)
{
    for (size_t size = 0; size < 8 << 20; size = 5 * size + 1) {
        uint8_t *block = ALLOC_ZEROED(uint8_t, size);
        CHECK(block && (uintptr_t)block % MEMORY_SLACK == 0);
        CHECK(malloc_usable_size(block) >= size + MEMORY_SLACK);
        for (size_t i = 0; i < size; i++)
            CHECK(block[i] == 0);
        free(block);
    }
}

TEST(sizes_that_wrap_around_are_refused)
{
    assert_null(memory_alloc(SIZE_MAX / 8 + 2, 8));
    assert_null(memory_zeroed(1, SIZE_MAX - MEMORY_SLACK + 1));
    assert_null(memory_copy("", SIZE_MAX / 2 + 1, 2));
}

TEST(an_array_keeps_its_items_as_it_grows_or_fails_to)
{
    ARRAY(int) squares = {0};
    for (int i = 0; i < 10000; i++)
        CHECK(ARRAY_PUSH(squares, i * i));
    CHECK(!ARRAY_RESERVE(squares, SIZE_MAX / 4));
    assert_int_equal(squares.count, 10000);
    int *copy = memory_copy(squares.items, squares.count, sizeof(int));
    CHECK(copy);
    for (int i = 0; i < 10000; i++)
        assert_int_equal(copy[i], i * i);
    free(copy);
    free(squares.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_aligned_zeroed_and_have_slack),
        cmocka_unit_test(sizes_that_wrap_around_are_refused),
        cmocka_unit_test(an_array_keeps_its_items_as_it_grows_or_fails_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
