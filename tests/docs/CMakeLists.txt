add_test(NAME docs COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P
                           ${CMAKE_CURRENT_SOURCE_DIR}/check_docs.cmake)

function(nestbox_check_example name output)
  if(TARGET example-${name})
    add_test(NAME example-${name} COMMAND example-${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(example-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
  endif()
endfunction()

nestbox_check_example(bake_and_play "^body 1 is hit\nbodies 0 and 1 collide\nbody 0 is hit\n$")
nestbox_check_example(first_shot "in the ship's bound\nthe ray hit .*\nthe spinning ship stopped")
nestbox_check_example(glm "^hit triangle 1 at t = 11\n.* has shear")
nestbox_check_example(point_in_bound " is inside\n.* is outside\n$")
nestbox_check_example(rewind "^head shot\nat tick 96: head shot\nat tick 102: miss\n$")
nestbox_check_example(queries "^Every answer is as stated.\n$")
nestbox_check_example(read_scene "^hit Robot\nit moves\n$")
