add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P
                             ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake)
add_test(NAME layers-can-fail COMMAND ${CMAKE_COMMAND} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/tree -P
                                      ${CMAKE_CURRENT_SOURCE_DIR}/check_can_fail.cmake)
