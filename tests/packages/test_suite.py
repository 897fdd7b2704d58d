"""The whole of scripts/test, on a bare system."""
from support.containers import assert_tests_pass_in_image

# This only ends a run that hangs. Each test in the suite has a limit of its own.
SUITE_TIMEOUT = 3600


def test_every_test_passes_in_the_test_image_with_no_network():
    assert_tests_pass_in_image(timeout=SUITE_TIMEOUT)
