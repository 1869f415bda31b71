lawsmith_add_tests(fitting)
