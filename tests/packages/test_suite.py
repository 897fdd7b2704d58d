"""The whole of scripts/test, on a bare system."""
from support.containers import assert_tests_pass_in_image


def test_every_test_passes_in_the_test_image_with_no_network():
    assert_tests_pass_in_image()
