lawsmith_add_tests(faults)
