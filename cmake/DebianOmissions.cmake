# However the build was configured, the package leaves out the MPI plugin, which would make it
# depend on one MPI, and the Python package, whose files lie at the top of the prefix.
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
file(GLOB python_files LIST_DIRECTORIES false ${prefix}/*)
file(REMOVE_RECURSE ${python_files} ${prefix}/lib/lawsmith/plugins/on_demand/cluster)
