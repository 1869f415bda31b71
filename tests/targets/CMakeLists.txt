lawsmith_add_tests(targets)
