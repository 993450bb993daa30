nestbox_add_test(character platforms_test.cpp stage.cpp walking_test.cpp)
