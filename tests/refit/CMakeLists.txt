lawsmith_add_tests(refit)
