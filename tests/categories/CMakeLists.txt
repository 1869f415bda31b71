lawsmith_add_tests(categories)
if(TARGET udunits)
  target_compile_definitions(test_categories PRIVATE LAWSMITH_HAS_UNITS)
endif()
