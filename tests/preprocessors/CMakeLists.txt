lawsmith_add_tests(preprocessors)
if(TARGET select_features)
  target_compile_definitions(test_preprocessors PRIVATE LAWSMITH_HAS_XGBOOST)
endif()
