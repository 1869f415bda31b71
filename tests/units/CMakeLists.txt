if(TARGET udunits)
  lawsmith_add_tests(units)
endif()
