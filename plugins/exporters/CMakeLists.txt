lawsmith_bundle_plugin(exporters)
target_link_libraries(exporters PRIVATE fmt::fmt)
