#include <stdlib.h>
#include <string.h>

#include "base/json/json.h"
#include "base/json/writer.h"
#include "support/check.h"

static json_document document;

static burnish_status parse(const char *text)
{
    json_destroy(&document);
    return json_parse(text, strlen(text), SIZE_MAX, &document, &test_error);
}

TEST(syntax_errors_give_their_place)
{
    CHECK_OK(parse("\xEF\xBB\xBF\r\n{\"a\": 1}\r\n"));
    CHECK_FAILS(parse("{\n  \"a\": nope\n}"), "line 2, column 8");
    CHECK_FAILS(parse("{\"a\": 1,\n}\n"), "remove the comma");
    CHECK_FAILS(parse("[1, ]"), "remove the comma");
    CHECK_FAILS(parse("{ // one\n\"a\": 1}"), "has no comments");
    CHECK_FAILS(parse("{\"a\": 1 /* one */}"), "has no comments");
    CHECK_FAILS(parse("{'a': 1}"), "double quotes");
    CHECK_FAILS(parse("{} and more"), "line 1, column 4");
    CHECK_FAILS(parse("\xFF\xFE{"), "UTF-16");
    const char whole[] = "{\"a\": [1.5, true, \"text\"], \"b\": {}}";
    for (size_t size = 0; size < strlen(whole); size++)
        CHECK(json_parse(whole, size, SIZE_MAX, &document, NULL) == BURNISH_ERROR_FORMAT);
}

TEST(common_mistakes_are_named)
{
    CHECK_FAILS(parse("[\"maps\\wood.png\"]"), "column 7: is not valid JSON: write a backslash");
    CHECK_FAILS(parse("{\"a\": NaN}"), "has no NaN");
    CHECK_FAILS(parse("[1, -Infinity]"), "has no infinity");
    CHECK_FAILS(parse("[True]"), "write true");
    CHECK_FAILS(parse("```json\n{}\n```"), "backquotes");
}

TEST(values_depth_and_keys_have_limits)
{
    const char *five = "{\"a,[\\\",\": [1, \"\\\\\", 3]}";
    json_destroy(&document);
    CHECK_FAILS(json_parse(five, strlen(five), 4, &document, &test_error), "the limit of 4");
    CHECK_OK(json_parse(five, strlen(five), 5, &document, &test_error));

    static char text[8 * (JSON_MAX_KEYS + 2)];
    memset(text, '[', 1001);
    memset(text + 1001, ']', 1000);
    CHECK_OK(parse(text + 1));
    CHECK_FAILS(parse(text), "nested deeper than the limit of 1000");

    char *end = stpcpy(text, "[{");
    for (int i = 0; i < JSON_MAX_KEYS; i++)
        end = stpcpy(end, "\"a\":0,");
    stpcpy(end, "\"b\":0}, 1]");
    CHECK_OK(parse(text)); // As in "extras", which nobody searches.
    json crowded = json_first(json_root(&document));
    CHECK(json_next(crowded).node && !json_get(crowded, "b").node && !json_next(crowded).node);
    CHECK_FAILS(json_status(&document, &test_error), "[0]: has more keys than the limit of 1024");
}

TEST(the_first_failure_is_kept_with_its_path)
{
    CHECK_OK(parse("{\"a\": [{}, {\"b\": [1, 7]}], \"c\": null, \"d\": 1e999}"));
    json root = json_root(&document);
    CHECK(json_integer(json_get(root, "c"), 0, 9, 4) == 4);
    CHECK_OK(json_status(&document, &test_error));
    float pair[2];
    json_floats(json_get(json_next(json_first(json_get(root, "a"))), "b"), 2, 0, 1, pair);
    CHECK(pair[0] == 1 && pair[1] <= 1);
    CHECK(json_float(json_get(root, "d"), 0, 1e300, 2) == 2);
    CHECK_FAILS(json_status(&document, &test_error), "a[1].b[1]: is 7, but must be 0 to 1");
    json_destroy(&document);
}

TEST(written_text_stays_text)
{
    json_writer out = {0};
    json_open_object(&out, NULL);
    json_put_string(&out, "\"", "a\\\n\xC3\xA9\xFF\xED\xA0");
    json_put_floats(&out, "f", (const float[]){0.1f, 16777216, __builtin_nanf("")}, 3);
    json_close(&out);
    bytes text;
    CHECK_OK(json_finish(&out, &text, &test_error));
    assert_string_equal((char *)text.data,
                        "{\n  \"\\\"\": \"a\\\\\\u000a\xC3\xA9\\ufffd\\ufffd\\ufffd\",\n  \"f\": "
                        "[0.1, 16777216, null]\n}\n");
    free(text.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax_errors_give_their_place),
        cmocka_unit_test(common_mistakes_are_named),
        cmocka_unit_test(values_depth_and_keys_have_limits),
        cmocka_unit_test(the_first_failure_is_kept_with_its_path),
        cmocka_unit_test(written_text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
