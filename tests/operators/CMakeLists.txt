lawsmith_add_tests(operators)

# The plain test runs the widest kernels that this CPU has; these hold it to the narrower ones.
foreach(set baseline avx2)
  add_test(NAME operators_${set} COMMAND test_operators)
  set_tests_properties(operators_${set} PROPERTIES ENVIRONMENT LAWSMITH_INSTRUCTION_SET=${set})
endforeach()

# A CPU without AVX shows any wide instruction that has strayed into the baseline's code.
find_program(LAWSMITH_QEMU qemu-x86_64)
if(LAWSMITH_QEMU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64" AND NOT LAWSMITH_SANITIZE)
  add_test(NAME operators_without_avx
    COMMAND ${LAWSMITH_QEMU} -cpu Nehalem $<TARGET_FILE:test_operators> "[every kernel]")
else()
  lawsmith_skip_test(operators_without_avx "qemu-x86_64, and an x86-64 build without sanitizers")
endif()
