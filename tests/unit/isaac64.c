/* ISAAC64, against known outputs. */
#include "tests/support/isaac64_outputs.h"
#include "tests/support/test.h"

TEST(the_outputs_are_those_that_nethack_gets)
{
    assert_int_equal(isaac64_outputs_matched(), ISAAC64_KNOWN);
}
